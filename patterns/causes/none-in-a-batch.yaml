causes:
  - id: getitem-has-no-return
    when: [getitem_without_return]
    title: '`__getitem__` of {getitem_without_return.dataset} returns nothing'
    cause: It has no `return` with a value, so every sample is None, and the DataLoader cannot make a batch of that.
    fixes:
      - text: Add a `return` statement that gives the sample.
        edit: {apply: getitem_without_return.edit}
        at: getitem_without_return.last

  - id: return-inside-a-branch
    when: [getitem_returns_in_a_branch]
    let: {branch: '{getitem_returns_in_a_branch}'}
    title: '`__getitem__` of {branch.dataset} returns None unless {branch.test} is true'
    cause: >-
      The `return` at {branch.statement.place} is indented under `if {branch.test:code}:`. For this dataset the test is
      false, so the method ends without returning a sample.
    fixes:
      - text: Return a sample on every path, by moving the `return` statement out of the `if` or adding an `else`.
        edit: {apply: branch.edit}
        at: branch.statement

  - id: sample-is-none
    when: [unstackable_field.is_whole_sample, {unstackable_field.type_name: ^None$}]
    confirmed_by: [unstackable_field.column.differs]
    title: '{unstackable_field.sample} is None'
    cause: The dataset returned None in place of a sample, and the DataLoader does not skip those.
    details:
      - The `except` at {swallowed_error.place} hides the error that this sample raised.
    fixes:
      - when: [unstackable_field.column.differs]
        text: Skip such samples with a `collate_fn` that filters out None.
        edit: {apply: skipping_collate}
      - text: Make `__getitem__` return a sample on every path, and remove the ones that cannot be loaded from the dataset.
        at: swallowed_error

  - id: field-is-none
    when: {unstackable_field.type_name: ^None$}
    title: '{unstackable_field} is None in {unstackable_field.sample}'
    cause: The DataLoader turns every item of a sample into a batch, and has no way to do so for None.
    details:
      - when: [unstackable_field.is_outlier]
        text: In the rest of its batch it is filled in.
    fixes:
      - text: Return a placeholder such as -1 or zeros in place of None, or leave {unstackable_field} out of the sample.
        at: unstackable_field.expr
      - when: [unstackable_field.column.differs]
        text: If the value should be there, mend this sample or filter it out when the dataset is built.
