summary: A scheduler is built or stepped wrongly
match:
  message:
    - 'Tried to step (?P<steps>\d+) times\. The specified number of total steps is (?P<total>\d+)'
    - '(?P<resumed>param ''initial_lr'' is not specified in param_groups)'
    - '(?P<got>\w+) is not an Optimizer'
causes:
  - id: last-batch-not-counted
    when: [total, schedule_rounds_down]
    let: {plan: '{schedule_rounds_down}'}
    title: OneCycleLR's {total} steps count {plan.planned} batches an epoch, but the loader gives {plan.batches}
    cause: '`{schedule_plan.setting}` comes from {plan.division} at {plan.division.place}, which leaves out the short last batch.'
    fixes:
      - text: Count the batches with `{plan.loader}`.
        edit: {apply: plan.edit}

  - id: too-many-steps
    when: [total]
    title: OneCycleLR was planned for {total} steps, and training goes on past them
    cause: It is stepped once for each batch, so it must know the number of epochs times the batches in each.
    details:
      - It was built by {stepped_scheduler_built} at {stepped_scheduler_built.place}.
      - Its `{schedule_plan.setting}` is {schedule_plan.made}.
      - The loader gives {batches_in_an_epoch} batches an epoch.
    fixes:
      - text: Build it with the real `epochs` and `steps_per_epoch=len(loader)`, which counts a short last batch too.
        edit: {apply: schedule_lengthened}
        at: stepped_scheduler_built
      - text: For a second run of training, build a new scheduler.

  - id: resumed-without-state
    when: [resumed]
    title: The scheduler is told to resume with `last_epoch`, but the optimizer is new
    cause: '`last_epoch` is the epoch to continue from, and needs an optimizer whose saved state has been loaded. A new one has no `initial_lr`.'
    details:
      - {when: [counted_from_zero], text: 'It is 0 here, and a fresh run starts at -1.'}
    fixes:
      - text: Count from -1, with `{counted_from_zero.code} - 1`.
        edit: {replace: counted_from_zero, with: '{counted_from_zero.code} - 1'}
      - when: [resumes_at_computed_epoch, without counted_from_zero]
        text: Build it without `last_epoch`, and step it forward to that epoch.
        edit: {apply: schedule_stepped_forward}
      - when: [resumes_at_computed_epoch, without counted_from_zero]
        text: If the optimizer was saved, call its `load_state_dict` before building the scheduler. That restores its momentum too.
      - when: [without resumes_at_computed_epoch, without counted_from_zero]
        text: Remove `last_epoch`. To resume, load the optimizer's and the scheduler's `state_dict` after building both.
        edit: {unset: line, argument: last_epoch}

  - id: not-an-optimizer
    title: A scheduler needs an optimizer as its first argument, but got {got:a}
    cause: It works by changing that optimizer's learning rate.
    fixes:
      - text: Pass the optimizer, `{optimizer_at_hand}`.
        edit: {replace: input, with: '{optimizer_at_hand}'}
      - when: [without optimizer_at_hand]
        text: Build the optimizer first and pass that. Check for a trailing comma, which makes a tuple.
