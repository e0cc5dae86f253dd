summary: A boolean mask does not have the shape of the axes that it selects from
match:
  message:
    - 'The shape of the mask \[(?P<mask>[\d, ]*)\] at index \d+ ?does not match the shape of the indexed tensor \[(?P<shape>[\d, ]*)\]'
operand: input
causes:
  - id: indices-in-bytes
    operand: index_mask
    when: [{operand.dtype: uint8}, {not operand.high: '^[01]$'}]
    title: '{operand} is uint8, so torch takes it for a mask, and not for indices'
    cause: Its values go up to {operand.high}, so they seem to be positions or labels. Those must be int64.
    fixes:
      - text: Convert it with `.long()`.
        edit: {wrap: operand, as: '{}.long()'}

  - use: mask-in-other-shape

  - id: mask-for-later-axes
    when: [mask_for_later_axes]
    title: The mask {index_mask} of {index_mask.shape} is applied to the first axis of {input}, which is {input.shape}
    cause: A mask is lined up with the first axes, and this one fits later ones.
    fixes:
      - text: 'Skip the axes before it: `{mask_for_later_axes.code}`.'
        edit: {apply: mask_for_later_axes.edit}

  - id: already-filtered
    when: [earlier_filter]
    title: The mask {index_mask} has {index_mask.shape.0} rows, but {input} has only {input.shape.0} left
    cause: '{earlier_filter} at {earlier_filter.place} already dropped rows, and the mask is still for all of them.'
    fixes:
      - text: 'Filter the mask in the same way: `{mask_filtered_alike.code}`.'
        edit: {apply: mask_filtered_alike.edit}
      - text: Compute the mask from the filtered tensor, or apply both filters at once.

  - use: short-last-batch

  - id: mask-for-a-full-batch
    when: [mask_for_a_full_batch]
    let: {batches: '{mask_for_a_full_batch}'}
    certainty: likely
    title: The mask {index_mask} is made for a batch of {batches.batch_size}, but the last batch has {batches.last_batch_size}
    cause: It is {index_mask.shape} as for every full batch, while {input} has shrunk with the batch to {input.shape}.
    details: ['Its size is decided by {mask_built_by} at {mask_built_by.place}.']
    fixes:
      - text: Leave out the short batch with `drop_last=True`. Its samples then go unused.
        edit: {set: batches.built, argument: drop_last, to: 'True'}
      - text: Size the mask from the batch itself, and not from the configured batch size.

  - id: from-the-message
    title: A mask of shape {mask:shape} is used on a tensor of shape {shape:shape}
    cause: A boolean mask must match the tensor's first dimensions exactly. It is not broadcast.
    details:
      - The mask is {index_mask}, and the tensor is {input}.
      - The tensor comes from {input.origin} at {input.origin.place}.
      - The mask's size is decided by {mask_built_by} at {mask_built_by.place}.
    fixes:
      - text: Build the mask from the same data as the tensor, squeeze a dimension of size 1, or select columns with `x[:, mask]`.
