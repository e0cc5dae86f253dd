summary: A tensor cannot be stretched to the shape that an assignment or expand asks for
match:
  message:
    - 'The expanded size of the tensor \((?P<wanted>\d+)\) must match the existing size \((?P<got>\d+)\) at non-singleton dimension'
    - 'expand\([\w.]+\{(?P<got>\[[\d, ]*\])\}, size=(?P<wanted>\[[-\d, ]*\])\): the number of sizes provided'
    - 'value tensor of shape (?P<got>\[[\d, ]*\]) cannot be broadcast to indexing result of shape (?P<wanted>\[[\d, ]*\])'
operand: input
causes:
  - id: odd-width-table
    when: [odd_interleaving]
    title: '{input} has an odd width, {input.shape.-1}, so its two halves differ by one column'
    cause: >-
      The even columns take {assigned.shape.-1} values, but there are only {slot.shape.-1} odd ones. A sine and cosine
      position table assumes an even width.
    fixes:
      - text: Leave out the last frequency for the odd columns, or choose an even width.
        edit: {apply: odd_interleaving.edit}

  - id: value-in-other-shape
    operand: assigned
    let: {search: 'axis-removed | axis-added | reordered', gives: '{slot.shape}'}
    when: [mend]
    title: '{assigned} is {assigned.shape}, but {slot_code} takes {slot.shape}'
    cause: The number of values is right, but an assignment does not add, drop or swap axes to make them fit.
    fixes:
      - text: Give it that shape with `{mend.code}`.
        edit: {apply: mend.edit}

  - id: slice-longer-than-value
    when: [slice_longer_than_value]
    title: '{slot_code} has room for {slot.shape.0} items, but {assigned} has {assigned.shape.0}'
    cause: >-
      An assignment must fill the whole slice. A last batch that is smaller, or a sequence that is shorter, fills
      only part of it.
    fixes:
      - text: End the slice at the value's own length, with `{slice_longer_than_value.code}`.
        edit: {apply: slice_longer_than_value.edit}

  - id: buffer-of-other-size
    let: {resize: '{got}', was: '{wanted}'}
    when: [assigned.shape, mend]
    certainty: likely
    title: '{assigned} is {assigned.shape}, but {slot_code} takes {slot.shape}'
    cause: '{input} was created as {input.shape}, with the size {mend.at} at {mend.at.place}.'
    fixes:
      - text: Create it with {got} on that axis.
        edit: {apply: mend.edit}

  - id: slot-for-one-number
    when: [assigned.shape, {slot.ndim: '^0$'}]
    certainty: likely
    title: '{slot_code} holds a single number, but {assigned} is {assigned.shape}'
    cause: '{input} is {input.shape}, and this index picks one of its values.'
    fixes:
      - text: To keep all the values, create {input} with further axes of {assigned.shape} for them.
        at: input.origin
      - text: If one number is meant, reduce {assigned} first, as with `.mean()` or `.sum()`.

  - id: sample-with-more-axes
    when: [in_a_loader, assigned.shape, {message: number of sizes provided}]
    certainty: likely
    title: '{assigned} is {assigned.shape}, an axis more than the {slot.shape} that {slot_code} takes'
    cause: >-
      This happens while a batch is put together. Typically one file has several channels where the rest have one, as
      a stereo recording among mono ones does.
    fixes:
      - text: Give every sample the same axes where it is loaded, as by `.mean(0)` over the channels.

  - id: value-does-not-fit
    when: [assigned.shape]
    certainty: likely
    title: '{assigned} is {assigned.shape}, but {slot_code} takes {slot.shape}'
    cause: >-
      A value must have the shape of the part that it is assigned to. A slice that runs past the end of {input},
      {input.shape}, is cut short without an error, and a mask selects only some of the rows.
    fixes:
      - text: Select the same rows on both sides, or make {input} large enough. If the values differ in length, size it for the longest and pad the others.

  - id: axis-missing-before-expand
    let: {search: axis-added}
    when: [expansion, mend]
    title: '{input} is {input.shape} and lacks the axis along which it is to be expanded'
    cause: >-
      `{call.name}` lines {input.shape} up with the last axes of {expansion}, and stretches only axes of size 1.
    fixes:
      - text: Add that axis first with `{mend.code}`, or keep it with `keepdim=True`.
        edit: {apply: mend.edit}

  - id: expand-is-not-repeat
    when: [expansion_is_a_repeat]
    certainty: likely
    title: '`{call.name}` cannot stretch {input} from {got} to {wanted}'
    cause: '{input} is {input.shape}, and only an axis of size 1 can be expanded. To tile a longer one takes `repeat`.'
    fixes:
      - text: Use `{expansion_is_a_repeat.code}`, or `repeat_interleave` to keep the copies of each row together.
        edit: {apply: expansion_is_a_repeat.edit}

  - id: cannot-expand
    when: [expansion]
    certainty: likely
    title: '{input} is {input.shape} and cannot be expanded to {expansion}'
    cause: Expanding needs a size for every axis, and stretches only the axes of size 1.
    details: ['{input} comes from {input.origin} at {input.origin.place}.']
    fixes:
      - text: Give a size for each axis, with -1 for those that stay.
        edit: {apply: sizes_too_few.edit}

  - use: sizes-in-context
    details: ['Here a size of {got} cannot be stretched to {wanted}.']

  - id: from-the-message
    title: A tensor of size {got} cannot be stretched to {wanted}
    cause: An assignment such as `a[i] = b`, a mask, or `expand` can stretch only axes of size 1.
    details:
      - when: &too_long [{got: '^51[24]$'}, unequal_sizes.is_beyond_a_usual_limit]
        text: In a pretrained text model, {got} is the maximum length, and the input is longer.
    fixes:
      - {when: *too_long, text: 'Truncate the input, with `truncation=True` for a tokenizer.'}
      - text: Print both shapes, and give the value the shape of the place that it goes to.
