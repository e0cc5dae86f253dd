# Raw ids are used as the numbers of classes, in `one_hot`, `scatter` or `gather`.
causes:
  - id: ids-with-gaps
    when: [ids_with_gaps]
    let: {ids: '{ids_with_gaps}'}
    certainty: likely
    title: '{ids.given} has {ids.classes} different ids, but they are not numbered 0 to {ids.last}'
    cause: They run from {ids.seen.low} to {ids.seen.high} with gaps, and each is used as a position on an axis of {ids.classes}.
    details:
      - {when: [ids.edit], text: 'The ids are {ids.seen.values}.'}
    fixes:
      - text: Remap the ids to the consecutive indices 0 to {ids.last}, once for the whole dataset.
        edit: {apply: ids.edit}
      - text: If the missing numbers are meant to count too, make room for every number up to {ids.seen.high}.
