summary: An optimizer is given no parameters
match:
  message: 'optimizer got an empty parameter list'
let: {lost: '{unregistered_weights}'}
causes:
  - use: constructor-never-ran
    details: ['So {optimized_model} has no parameters.']

  - id: generator-used-up
    when: [used_up_generator]
    title: '{optimizer_params} is a generator that has already been used up'
    cause: '{used_up_generator} at {used_up_generator.place} can be looped over only once, and the optimizer comes second.'
    fixes:
      - text: Make it a list.
        edit: {wrap: used_up_generator, as: 'list({})'}

  - use: frozen-adapter
    when: [frozen_model, {optimized_model.kind: Peft}]

  - id: all-frozen
    when: [frozen_model]
    title: All {frozen_model.size} parameters of {optimized_model} are frozen, so the optimizer gets none
    cause: '{optimizer_params} keeps only those with `requires_grad=True`.'
    details: ['{frozen_model.freeze} at {frozen_model.freeze.place} freezes them.']
    fixes:
      - text: Unfreeze the part that should learn, such as the last layer, {frozen_model.head}.
        edit: {apply: frozen_model.edit}

  - id: plain-container
    when: {lost.kind: list|dict}
    title: '{optimized_model} has no parameters, because `{lost.name}` is a plain Python {lost.kind}'
    cause: What is kept in one is not registered, so `parameters()`, `.to()` and `state_dict()` all miss it.
    fixes:
      - text: Use `{lost.container}`.
        edit: {apply: lost.edit}

  - id: trailing-comma
    when: {lost.kind: comma}
    title: A trailing comma makes `{lost.name}` a tuple, so {optimized_model} has no parameters
    cause: A layer inside a tuple is not registered.
    fixes:
      - text: Remove the comma.
        edit: {apply: lost.edit}

  - id: plain-tensor
    when: {lost.kind: tensor}
    title: '`{lost.name}` is a plain tensor, so {optimized_model} has no parameters'
    cause: '`parameters()` lists only what is wrapped in `nn.Parameter`. `requires_grad=True` is not enough.'
    fixes:
      - text: Wrap it in `nn.Parameter`.
        edit: {apply: lost.edit}

  - id: parameter-computed-with
    when: {lost.kind: moved}
    title: '`{lost.name}` is no longer a Parameter, so {optimized_model} has none'
    cause: In {lost.at}, the operation after `nn.Parameter(...)` gives a plain tensor.
    fixes:
      - text: Finish the tensor first, and wrap it in `nn.Parameter` last.
        edit: {apply: lost.edit}

  - id: not-stored-on-self
    when: [{lost.kind: local}, {optimized_model_size: ^0$}]
    title: '`{lost.name}` is only a local variable, so {optimized_model} has no parameters'
    cause: A layer belongs to the model once it is assigned to an attribute of `self`.
    fixes:
      - text: Store it as `self.{lost.name}`.
        at: lost.at

  - id: built-in-forward
    when: [{lost.kind: forward}, {optimized_model_size: ^0$}]
    title: '{optimized_model} builds its layers in `forward`, so it has no parameters yet'
    cause: '{lost.at} at {lost.at.place} would also get new random weights at every call.'
    fixes:
      - text: Build the layers in `__init__`, as attributes of `self`, and only call them in `forward`.
        at: lost.at

  - id: filter-matches-nothing
    when: [optimized_parameter_names]
    certainty: likely
    title: '{optimizer_params} selects none of the {optimized_model_size} parameters of {optimized_model}'
    cause: Their names are {optimized_parameter_names:names}.
    fixes:
      - text: Change the filter to match those names, or pass `{optimized_model:code}.parameters()`.
        at: optimizer_params

  - id: from-the-message
    title: The optimizer was given no parameters
    cause: A model has only those of the layers and `nn.Parameter`s that `__init__` assigns to `self`.
    details:
      - {when: [{optimized_model_size: ^0$}], text: '{optimized_model} is {optimized_model.kind:a}, and has none.'}
    fixes:
      - text: Keep lists of layers in `nn.ModuleList`, wrap weights in `nn.Parameter`, and check the spelling of `__init__`.
