# The operand was created for a fixed batch size, and meets a batch of another size.
causes:
  - id: fixed-number-of-rows
    let: {resize: 'length({clash.theirs})', was: '{clash.mine}', of: history}
    when: [{clash.axis: '^0$'}, {clash.their_axis: '^0$'}, {not clash.mine: '^1$'}, mend.is_run_often, not mend.was_measured]
    title: '{operand} is made for {clash.mine} samples, but this batch has {clash.theirs}'
    cause: >-
      Its size comes from {mend.at} at {mend.at.place}, a fixed batch size. {clash.partner} is
      {clash.partner.shape}: the last batch of an epoch is usually smaller.
    fixes:
      - text: Take the size from the batch itself, with `{mend.code}` in place of {mend.at}.
        edit: {apply: mend.edit}
