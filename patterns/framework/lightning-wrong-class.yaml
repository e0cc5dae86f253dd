summary: The Trainer gets a model or callback that is not of its own package's classes
match:
  message:
    - '`model` must be a `LightningModule`(?: or `[\w.]+`)?, got `(?P<got>\w+)`'
    - '^ValueError: Expected a parent$'
causes:
  - id: class-not-instance
    when: [{got: '^(type|ABCMeta)$'}]
    certainty: confirmed
    title: The trainer gets the module's class, not a model built from it
    cause: The brackets that build the model are missing.
    fixes:
      - {text: 'Build the model first, as in `Model()`.', edit: {wrap: trainer_model, as: '{}()'}}
  - id: two-packages
    certainty: confirmed
    confirmed_by: [one_lightning_package]
    title: The Trainer does not recognise the model or a callback as Lightning's
    cause: >-
      `lightning` and `pytorch_lightning` are two copies of the same library, and neither accepts the other's
      classes. A plain `nn.Module` is not accepted in place of a `LightningModule` either.
    fixes:
      - when: [live, got, without one_lightning_package]
        text: Wrap the `{got}` in a `LightningModule` of the Trainer's own package, or make it a subclass of one.
      - text: Import everything from one package, `lightning.pytorch`.
        edit: {apply: one_lightning_package}
      - {when: [got, not live], text: 'Make `{got}` a subclass of `LightningModule`.'}
