summary: An Embedding gets an id that it has no row for
match:
  message:
    - 'index out of range in self'
    - 'index out of range: Tried to access index (?P<id>-?\d+) out of table with \d+ rows'
    - 'index out of range at \S*THTensor'
    - 'Index \d+ of input takes value (?P<id>-?\d+) which is not in the valid range'
    - 'Expected idx >= 0 && idx < (?:num_embeddings|data_size)'
    - 'Expected i < index_size to be true'
let: {table: '{id_lookup.table}', ids: '{id_lookup.ids}', rows: '{id_lookup.rows}', seen: '{id_lookup.seen}'}
causes:
  - id: labels-share-the-ids
    when: [{id_lookup.ids.low: '^-'}, labels_alias_the_ids]
    title: '{ids} contains {ids.low}, because the labels are the same tensor'
    cause: >-
      Assigning a tensor to another name makes no copy. So {labels_alias_the_ids.at} at {labels_alias_the_ids.at.place}
      also changes the ids, and {table} has only the rows 0 to {id_lookup.last}.
    fixes:
      - text: Make the labels a copy, `{labels_alias_the_ids.code}`.
        edit: {apply: labels_alias_the_ids.edit}

  - id: negative-marker
    when: [{id_lookup.ids.low: '^-'}, negative_id_replaced]
    confirmed_by: [negative_id_is_padding]
    title: '{ids} contains {ids.low}, but {table} has only the rows 0 to {id_lookup.last}'
    cause: >-
      An Embedding takes no negative ids, not even as padding. {ids.low} usually marks padding, an unknown value or a
      label for the loss to ignore.
    details: ['It is put in at {negative_id_replaced.at.place}.']
    fixes:
      - text: 'Give those places a real padding id before the lookup: `{negative_id_replaced.code}`.'
        edit: {apply: negative_id_replaced.edit}
      - text: If {ids.low} is a category of its own, shift all ids up and add a row to the table.

  - id: negative-ids
    when: [{id_lookup.ids.low: '^-'}]
    certainty: likely
    title: '{ids} runs from {ids.low} to {ids.high}, but {table} has only the rows 0 to {id_lookup.last}'
    cause: An Embedding looks up rows by number, and takes no negative ids. These may be offsets, or scaled features cast to integers.
    fixes:
      - text: Shift the ids so that the smallest possible one is 0, and keep id columns out of any scaling.

  - id: positions-counted-from-one
    when: [positions_from_one]
    title: '{ids} counts from 1 to {rows}, but {table} has the rows 0 to {id_lookup.last}'
    cause: The sequence just fits the table of positions, but rows are counted from 0.
    fixes:
      - text: Count the positions from 0, or subtract 1.
        edit: {wrap: ids, as: '{} - 1'}
      - text: If 0 is kept for padding, give the table one more row.

  - id: sequence-too-long
    when: [ids_are_positions, more_table_rows]
    title: '{table} has rows for {rows} positions, but the sequence needs {positions_needed}'
    cause: >-
      This is the table of positions, so the token ids are not at fault. {ids} counts up to {ids.high}, and the last
      row is {id_lookup.last}.
    fixes:
      - when: [generation_window]
        text: 'Feed the model only the last {rows} tokens: `{generation_window.code}`.'
        edit: {apply: generation_window.edit}
      - when: [not table_is_pretrained, more_table_rows.edit]
        text: Raise the maximum length to at least {positions_needed}, or to that of your longest sequence.
        edit: {apply: more_table_rows.edit}
      - text: Truncate the sequences to {rows} tokens. A tokenizer does that with `truncation=True` and `max_length`.

  - id: tokenizer-outgrew-model
    when: [tokenizer_outgrew_model]
    confirmed_by: [tokens_added_at]
    title: '{table} has {rows} rows, but the tokenizer gives ids up to {ids.high}'
    cause: '`{tokenizer_outgrew_model.tokenizer}` has more tokens than the model was built for.'
    details: ['{tokens_added_at} at {tokens_added_at.place} adds tokens, and the model does not grow by itself.']
    fixes:
      - text: Call `{tokenizer_outgrew_model.code}` before building the optimizer.
        edit: {apply: tokenizer_outgrew_model.edit}
      - when: [without tokens_added_at]
        text: If you added no tokens, load the tokenizer from the same checkpoint as the model.

  - id: size-arguments-swapped
    when: [table_arguments_swapped]
    title: '{table} has {rows} rows of {layer.settings.embedding_dim} values, and its two sizes are swapped'
    cause: An Embedding takes the number of ids first and the width second. {ids} goes up to {seen.high}.
    fixes:
      - text: Swap the two arguments.
        edit: {apply: table_arguments_swapped}

  - id: tables-mixed-up
    when: [ids_fit_other_table]
    title: '{table} has {rows} rows, but {ids} goes up to {seen.high}, which fits {ids_fit_other_table.layer}'
    cause: '{ids_fit_other_table.layer} has {ids_fit_other_table.number} rows. The two tables, their sizes or their ids are swapped.'
    fixes:
      - text: Swap them, so that each table gets its own ids and its own size.
        edit: {apply: ids_fit_other_table.edit}

  - id: special-token-has-no-row
    when: [special_id, more_table_rows]
    title: '`{special_id.name}` is {special_id.value}, but {table} has only {rows} rows, 0 to {id_lookup.last}'
    cause: The table's size counts the ordinary ids only. A special token needs a row too.
    fixes:
      - text: Build the table with {more_table_rows.number} rows.
        edit: {apply: more_table_rows.edit}

  - id: one-row-short
    when: [table_is_one_short]
    confirmed_by: [more_table_rows.edit]
    title: '{table} has {rows} rows, 0 to {id_lookup.last}, but {ids} contains {seen.high}'
    cause: The ids run from {seen.low} to {seen.high}. Rows are counted from 0, so the table needs one more than the largest id.
    details:
      - {when: [{table_size_is_counted: largest}], text: 'Its size, {table_size_home}, is the largest id itself.'}
      - when: [{table_size_is_counted: 'length|distinct'}]
        text: Its size is {table_size_home}, which is one too few when ids start at 1 or padding has an id of its own.
    fixes:
      - text: Add 1 to the table's size, for {more_table_rows.number} rows.
        edit: {apply: more_table_rows.edit}
      - when: [{seen.low: '^1$'}]
        text: If no id is ever 0, subtract 1 from the ids, which start at 1.

  - id: raw-ids-with-gaps
    when: [ids_have_gaps, {table_size_is_counted: 'distinct|length'}, more_table_rows, not id_vocabulary]
    title: '{table} has {rows} rows, one for each distinct id, but the ids go up to {seen.high}'
    cause: >-
      Its size is {table_size_home}. The values in {ids} are raw ids with gaps between them, and an Embedding uses each as
      a row number.
    fixes:
      - text: Remap the ids to consecutive indices 0 to {id_lookup.last}, as `pd.factorize` or `torch.unique` do.
        edit: {apply: ids_renumbered}
        needs: edit
      - text: Size the table by the largest id plus 1, {more_table_rows.number} rows, or remap the ids to 0 to {id_lookup.last}.
        edit: {apply: more_table_rows.edit}

  - id: table-too-small
    when: [more_table_rows]
    confirmed_by: [not table_is_pretrained]
    title: '{table} has {rows} rows, but the ids in {ids} go up to {seen.high}'
    cause: Each id is a row number, so only 0 to {id_lookup.last} can be looked up.
    details:
      - The size comes from {table_size_home} at {table_size_home.place}.
      - '`{id_vocabulary.name}` needs {id_vocabulary.value} rows.'
      - Its weights were loaded by {table.loaded_by} at {table.loaded_by.place}.
      - when: &counted-in-part [{table_size_is_counted: 'largest|distinct'}, table.has_trained]
        text: That count has suited the training data so far, but other data, such as a validation split, has higher ids.
    fixes:
      - when: *counted-in-part
        text: Take the largest id over all splits of the data, and add 1.
        at: table_size_home
      - when: [not table_is_pretrained]
        text: Build the table with at least {more_table_rows.number} rows, the size of the whole vocabulary.
        edit: {apply: more_table_rows.edit}
      - text: If the table must stay as it is, encode with the vocabulary that it was built for, and map new words to an unknown id.

  - use: index-outside-the-axis

  - id: positions-from-the-message
    when: [{frames: 'position_embeddings\(|embed_positions\(|wpe\(|pos\w{0,12}emb\w{0,12}\('}]
    title: The sequence is longer than the model's table of positions
    cause: The lookup that fails is the position embedding, which has a row for each place up to a maximum length.
    fixes:
      - text: Truncate the input to the model's maximum length, with `truncation=True` and `max_length` in a tokenizer.

  - id: from-the-message
    title: An Embedding gets an id that is out of range for its table
    cause: >-
      Every id must be between 0 and `num_embeddings` - 1. The vocabulary may be larger than the table, start at 1 or
      have gained tokens, or the padding id is negative.
    fixes:
      - text: Compare `ids.min()` and `ids.max()` with `num_embeddings`, and make the table at least `ids.max() + 1` rows.
      - text: After adding tokens to a tokenizer, call `model.resize_token_embeddings(len(tokenizer))`.
