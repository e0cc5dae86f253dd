summary: A saved optimizer state covers other parameters than the optimizer
match:
  message:
    - "loaded state dict contains a parameter group that doesn't match the size of optimizer's group"
    - 'loaded state dict has a different number of parameter groups'
let: {groups: '{optimizer_groups}'}
causes:
  - id: other-groups
    when: [groups, {message: 'number of parameter groups'}]
    certainty: likely
    title: >-
      The saved optimizer has {groups.saved_groups} parameter group{groups.saved_groups:s}, but {state_loading.receiver}
      has {groups.built_groups}
    cause: >-
      An optimizer's state is matched by position, so it must be built in the same way as the saved one, with any
      `add_param_group` calls made before loading.
    details:
      - The saved one was built over {optimizer_as_saved.then}, at {optimizer_as_saved.then.place}.
      - &frozen It has {groups.built} parameter tensors for the saved {groups.saved}, and leaves out {frozen_left_out} that are frozen now.
    fixes:
      - text: Build the optimizer with the same parameter groups as when it was saved.
        edit: {apply: optimizer_as_saved.edit}
      - text: For a new phase of training, load only the model's weights and start a fresh optimizer.

  - id: other-parameters
    when: [groups]
    confirmed_by: [optimizer_as_saved.edit]
    title: The saved optimizer covers {groups.saved_sizes} parameter tensors, but {state_loading.receiver} has {groups.built_sizes}
    cause: An optimizer's state is matched to its parameters by position, so both must be built over the same ones.
    details:
      - 'The saved one was built over {optimizer_as_saved.then}, and this one over {optimizer_as_saved.now}.'
      - *frozen
      - when: [without optimizer_as_saved.edit, without frozen_left_out]
        text: Layers may have been frozen, unfrozen or added since the save.
    fixes:
      - text: Build the optimizer over the same parameters as when it was saved.
        edit: {apply: optimizer_as_saved.edit}
        needs: edit
      - when: [without optimizer_as_saved.edit]
        text: Build the optimizer over the same parameters as when it was saved, with the same layers frozen.
        edit: {apply: part_that_optimizer_covered.edit}
      - text: If you mean to train other layers now, load only the model's weights and start a fresh optimizer.

  - id: from-the-message
    title: The optimizer is built over other parameters than the saved one
    cause: Its state is matched by position. Layers were frozen, unfrozen, added or grouped differently since the save.
    fixes:
      - text: Build the optimizer over the same parameters and groups as when it was saved.
      - text: If the change is meant, load only the model's weights and start a fresh optimizer.
