# An index lies outside the axis of a tensor that it is used on.
causes:
  - id: index-computed-from-nan
    let: {nan: '{nan_making}'}
    when: [operand_with_nan, {message: 'index (?P<position>-\d+|\d{10,}) '}]
    certainty: likely
    title: '{operand_with_nan} holds NaN, and the index {position} was probably computed from it'
    cause: Every comparison with NaN is false, so counting or rounding such values gives a position that does not exist.
    details:
      - {when: [{nan.way: data}], text: '{nan.operand} already holds NaN when it reaches a layer, at {nan.made.place}.'}
      - {when: [{not nan.way: data}], text: 'The first value that is not finite is made by {nan.made} at {nan.made.place}.'}
    fixes:
      - when: [{nan.way: data}]
        text: Drop or fill the missing values where the data is read.
      - when: [{without nan.way: data}]
        text: Mend the NaN, not the index. `python -m explain_torch --trace` finds the very first one.

  - id: dataset-length-too-large
    when: [dataset_claims_too_many]
    title: The dataset's `__len__` promises more samples than {index_past_the_end.source} can give
    cause: >-
      It returns {dataset_claims_too_many.at} at {dataset_claims_too_many.at.place}, so index {index_overshoot.value} is
      asked for. {index_past_the_end.source} has {index_past_the_end.size} rows, 0 to {index_past_the_end.last}.
    confirmed_by: [not dataset_parts_differ]
    fixes:
      - when: [dataset_parts_differ]
        text: Check that the inputs and the labels given to the dataset are from the same split, and equally long.
      - text: Return `{dataset_claims_too_many.code}` from `__len__`.
        edit: {apply: dataset_claims_too_many.edit}

  - id: loop-over-other-axis
    let: {at: '{index_past_the_end}'}
    when: [loop_over_other_axis]
    title: The loop counts along axis 1 of {at.source}, but {at.index} indexes axis 0
    cause: >-
      {at.source} is {at.source.shape}, and {loop_over_other_axis.at} runs through the {at.source.shape.1} positions of its
      second axis. A single index picks from the first, which has {at.size}.
    fixes:
      - text: 'Index the second axis: `{loop_over_other_axis.code}`.'
        edit: {apply: loop_over_other_axis.edit}

  - id: loop-runs-too-far
    let: {at: '{index_past_the_end}'}
    when: [loop_runs_too_far]
    title: '{at.index} reaches {index_overshoot.value}, but axis {at.axis} of {at.source} has {at.size} entries'
    cause: >-
      The loop counts through {loop_runs_too_far.at} at {loop_runs_too_far.at.place}, while {at.source} is
      {at.source.shape}, with the positions 0 to {at.last}.
    details: ['This is the short last batch of {loader}, with {loader.last_batch_size} samples in place of {loader.batch_size}.']
    fixes:
      - text: 'End the loop at the actual size: `{loop_runs_too_far.code}`.'
        edit: {apply: loop_runs_too_far.edit}

  - id: drawn-for-another-size
    let: {at: '{index_past_the_end}'}
    when: [index_from_larger_tensor]
    title: '{at.index} is drawn for {index_from_larger_tensor.value} rows, but {at.source} has {at.size}'
    cause: The indices are made from {index_from_larger_tensor} at {index_from_larger_tensor.place}, and not from the size of this tensor.
    fixes:
      - text: Draw them for the actual size, `len({at.source:code})`.
        edit: {apply: index_drawn_for_this_tensor}

  - id: ignored-label-as-index
    let: {at: '{index_past_the_end}'}
    when: [ignored_label_as_index]
    certainty: likely
    title: '{at.index} contains {index_overshoot.value}, but {at.source} has only the positions 0 to {at.last}'
    cause: '{index_overshoot.value} marks padding or unlabelled places. The built-in losses can skip it, but {call} cannot.'
    fixes:
      - text: 'Look those places up with a valid index, and mask their results out afterwards: `{ignored_label_as_index.code}`.'
        edit: {apply: ignored_label_as_index.edit}

  - id: counted-from-one
    let: {at: '{index_past_the_end}'}
    when: [lengths_as_positions]
    confirmed_by: [at.index.is_tensor, {not frames: __getitem__}]  # other samples may well have a 0
    title: '{at.index} reaches {at.size}, but the last position on axis {at.axis} of {at.source} is {at.last}'
    cause: >-
      {at.source} is {at.source.shape}, and positions are counted from 0. A length, or a number that starts at 1, is one
      past the place that it stands for.
    fixes:
      - text: 'Subtract 1: `{lengths_as_positions.code}`.'
        edit: {apply: lengths_as_positions.edit}

  - use: ids-with-gaps

  - id: too-few-classes
    let: {at: '{index_past_the_end}'}
    when: [index_table_enlarged]
    title: '{at.source} has room for {at.size} classes, but {at.index} goes up to {index_overshoot.value}'
    cause: It is made by {index_table_enlarged.at} at {index_table_enlarged.at.place}, and needs a place for every value from 0 to the largest.
    fixes:
      - text: Make it for {index_table_enlarged.code} classes.
        edit: {apply: index_table_enlarged.edit}

  - id: meant-for-other-axis
    let: {at: '{index_past_the_end}'}
    when: [index_fits_other_axis]
    certainty: likely
    title: '{at.index} goes up to {index_overshoot.value}, but is used on axis {at.axis} of {at.source}, which has {at.size}'
    cause: '{at.source} is {at.source.shape}, so these values would fit its other axis.'
    fixes:
      - text: 'Index the other axis: `{index_fits_other_axis.code}`.'
        edit: {apply: index_fits_other_axis.edit}

  - id: index-past-the-end
    let: {at: '{index_past_the_end}'}
    when: [at]
    certainty: likely
    title: Axis {at.axis} of {at.source} has {at.size} entries, so it has no position {index_overshoot.value}
    cause: '{at.source} is {at.source.shape}, and positions are counted from 0. The index is {at.index}.'
    details: ['{at.source} comes from {at.source.origin} at {at.source.origin.place}.']
    fixes:
      - when: [{at.size: ^0$}]
        text: '{at.source} is empty. Skip that case, or give it the axes that it has when it is filled, as with `reshape`.'
      - when: [{not at.size: ^0$}]
        text: Keep the index below {at.size}, or make {at.source} large enough for it. Check that both are about the same data.
