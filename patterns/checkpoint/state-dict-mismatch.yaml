summary: A checkpoint's keys or shapes differ from the model's
match:
  message:
    - 'Error\(s\) in loading state_dict for \w+'
    - '(?:Missing|Unexpected) key\(s\) in state_dict'
    - 'size mismatch for \S+ copying a param'
    - 'unexpected key "[^"]+" in state_dict'
    - 'While copying the parameter named \S+ whose dimensions'
let: {file: '{checkpoint_name}', model: '{loaded_model_name}', keys: '{state_keys}'}
causes:
  - id: whole-checkpoint-given
    when: [nested_weights]
    confirmed_by: [not nested_weights.rivals]
    title: '{file} holds the weights under `{nested_weights.path}`, not at its top level'
    cause: >-
      It is a dict with the entries {keys.unexpected:names}. `load_state_dict` got that whole dict, and looked in it for
      keys such as `{keys.missing.0}`.
    details:
      - {when: [nested_weights.rivals], text: 'Check which entry is meant: {nested_weights.rivals:names} would fit too.'}
      - when: [nested_weights.prefix]
        text: The keys in that entry also have a wrapper's prefix, `{nested_weights.prefix}`, which must be stripped.
    fixes:
      - text: Pass only the `{nested_weights.path}` entry.
        edit: {wrap: state_loading.state, as: '{nested_weights.template}'}

  - id: other-entry-fits
    when: [sibling_entry_that_fits, not saved_key_prefix]
    title: '{model} gets the wrong entry of {file}'
    cause: >-
      The entry {sibling_entry_that_fits.given} belongs to something else, while `"{sibling_entry_that_fits.key}"` has
      exactly this model's keys and shapes.
    fixes:
      - text: Load the `"{sibling_entry_that_fits.key}"` entry into {model}.
        edit: {replace: sibling_entry_that_fits.given, with: '"{sibling_entry_that_fits.key}"'}

  - id: file-of-another-model
    when: [model_that_fits, not keys.is_cut, not renamed_layers, not prefixed_part, not saved_key_prefix, keys.missing, keys.unexpected]
    certainty: likely
    title: '{file} holds the weights of {model_that_fits}, not of {model}'
    cause: >-
      Its keys and shapes are exactly those of {model_that_fits}, {model_that_fits.kind:a}, while {model} is
      {loaded_model.kind:a}. The file has `{keys.unexpected.0}` where the model wants `{keys.missing.0}`.
    fixes:
      - text: Load the file that was saved from {loaded_model.kind:a}.
        edit: {apply: own_checkpoint_file}
      - text: Build {model_that_fits.kind:a}, and load this file into that.

  - id: saved-with-prefix
    when: [saved_key_prefix, not saved_key_prefix.others]
    let: {prefix: '{saved_key_prefix.text}'}
    certainty: confirmed
    confirmed_by: [not keys.is_cut]
    title: Every key in {file} starts with `{prefix}`, and those of {model} do not
    cause: It has `{prefix}{saved_key_prefix.short}` where the model wants `{saved_key_prefix.short}`.
    details:
      - when: {prefix: '(^|\.)module\.'}
        text: It was saved from a model wrapped in DataParallel or DistributedDataParallel, which adds the prefix `module.`.
      - when: {prefix: _orig_mod}
        text: It was saved from the wrapper that `torch.compile` returns, which adds the prefix `_orig_mod.`.
      - when: {not prefix: '(^|\.)module\.|_orig_mod'}
        text: It was saved from a wrapper, such as a LightningModule, that kept the model in `self.{saved_key_prefix.path}`.
      - '`strict=False` would hide the error and load nothing.'
      - {when: [keys.is_cut], text: 'The message is cut short, so not all keys were compared.'}
    fixes:
      - text: Strip the `{prefix}` prefix from the keys.
        edit: {wrap: state_loading.state, as: '{{k.removeprefix("{prefix}"): v for k, v in {}.items()}}'}
        snippet: 'state = {{k.removeprefix("{prefix}"): v for k, v in state.items()}}'
      - text: Save the inner model, with `model.{saved_key_prefix.path}.state_dict()`.

  - id: saved-from-larger-model
    when: [saved_key_prefix]
    let: {prefix: '{saved_key_prefix.text}'}
    certainty: confirmed
    title: '{file} is of a larger model, of which {model} is only the `{saved_key_prefix.path}` part'
    cause: >-
      It has `{prefix}{saved_key_prefix.short}` where the model wants `{saved_key_prefix.short}`, and it also holds
      {saved_key_prefix.others:names}. `strict=False` would hide the error and load nothing.
    fixes:
      - text: Keep the keys with the `{prefix}` prefix, and strip it.
        edit:
          wrap: state_loading.state
          as: '{{k.removeprefix("{prefix}"): v for k, v in {}.items() if k.startswith("{prefix}")}}'

  - id: model-has-prefix
    when: [model_key_prefix]
    let: {prefix: '{model_key_prefix.text}'}
    certainty: confirmed
    confirmed_by: [prefixed_part]
    title: '{model} wants keys that start with `{prefix}`, and those in {file} do not'
    cause: It has `{model_key_prefix.short}` where the model wants `{prefix}{model_key_prefix.short}`.
    details:
      - when: {prefix: '^module\.'}
        text: The model is wrapped in DataParallel or DistributedDataParallel, and the weights were saved from a plain one.
      - when: {prefix: _orig_mod}
        text: The model is wrapped by `torch.compile`, and the weights were saved from a plain one.
      - when: {not prefix: '^module\.|_orig_mod'}
        text: The weights were saved from its `{model_key_prefix.path}` part alone.
      - '`strict=False` would hide the error and load nothing.'
    fixes:
      - text: Load them into `{prefixed_part}`, whose keys have no prefix.
        edit: {replace: state_loading.receiver, with: '{prefixed_part}'}
      - when: [without prefixed_part]
        text: Load them into the inner model, with `model.{prefix}load_state_dict(...)`, or add the prefix to each key.

  - id: wrapped-part
    when: [wrapper_inside_keys]
    certainty: confirmed
    title: The keys in {file} have an extra `{wrapper_inside_keys.path}` in the middle
    cause: >-
      One part of the saved model was wrapped (by DataParallel, `torch.compile` or the like), which gives keys such as
      `{wrapper_inside_keys.short}`. In {model} that part is plain.
    fixes:
      - text: Strip `{wrapper_inside_keys.path}.` from the keys.
        edit: {wrap: state_loading.state, as: '{{k.replace("{wrapper_inside_keys.text}", "."): v for k, v in {}.items()}}'}

  - id: optimizer-state-given
    when: {keys.unexpected: '^state, param_groups$'}
    title: '{model} gets an optimizer''s state in place of its weights'
    cause: '`state` and `param_groups` are the entries of `optimizer.state_dict()`.'
    details: ['The file was written at {checkpoint_save.place}.']
    fixes:
      - text: Load the file that holds the model's own `state_dict()`. If both were saved to one path, the second overwrote the first.

  - id: weights-under-an-entry
    when: [usual_weights_entry]
    title: '{file} holds the weights under `"{usual_weights_entry}"`, not at its top level'
    cause: It is a training checkpoint, a dict with the entries {keys.unexpected:names}, and all of it was passed.
    fixes:
      - text: Pass only that entry, as in `load_state_dict(checkpoint["{usual_weights_entry}"])`.
        edit: {wrap: state_loading.state, as: '{}["{usual_weights_entry}"]'}

  # The causes below rest on what the lists do not hold, which only a whole message can show.
  - id: lists-cut-short
    when: [keys.is_cut]
    certainty: likely
    title: '{file} does not fit {model}, and the message is cut short'
    cause: >-
      Only a part of its lists could be read, which does not settle the cause. `strict=False` would hide the error, and
      might load nothing.
    details:
      - {when: [keys.missing], text: 'The model wants keys such as `{keys.missing.0}`.'}
      - {when: [keys.unexpected], text: 'The file has keys such as `{keys.unexpected.0}`.'}
      - '`{first_resized.key}` is {first_resized.saved} in the file and {first_resized.built} in the model.'
    fixes:
      - when: [first_resized]
        text: Build the model with the same sizes (config) as in training.
      - text: >-
          Compare the first few keys of the file with those of `model.state_dict()`. Look for a prefix on one side, or
          for an entry that holds the weights.

  - id: layer-replaced-too-late
    when: [layer_set_after_loading]
    certainty: likely
    title: '{file} is loaded before {model} gets its new layer'
    cause: >-
      The two differ only in the layer that {layer_set_after_loading.statement} replaces afterwards, at
      {layer_set_after_loading.statement.place}. The file was saved from a model that already had the new one.
    details: ['`{first_resized.key}` is {first_resized.saved} in the file and {first_resized.built} in the model.']
    fixes:
      - text: Replace the layer first, and load the weights after that.
        edit: {apply: layer_set_after_loading.moved}

  - id: layer-replaced-too-early
    when: [layer_replaced_before_loading]
    certainty: likely
    title: '{model} gets a new layer before {file} is loaded'
    cause: >-
      The two differ only in the layer that {layer_replaced_before_loading.statement} replaced at
      {layer_replaced_before_loading.statement.place}. The file holds the old one.
    details:
      - '`{first_resized.key}` is {first_resized.saved} in the file and {first_resized.built} in the model.'
      - when: [resized_outputs]
        text: That is {resized_size.saved} outputs (classes) against {resized_size.built}.
    fixes:
      - text: Load the weights first, and replace the layer after that.
        edit: {apply: layer_replaced_before_loading.moved}

  - id: keys-cut-short
    when: [keys_cut_short]
    title: '{keys_cut_short.code} cuts into keys that have no prefix to strip'
    cause: >-
      The slice at {keys_cut_short.code.place} is meant for a wrapper's prefix such as `module.`. These keys have none, so
      `{keys.missing.0}` became `{keys.unexpected.0}`.
    fixes:
      - text: Strip the prefix only where it is there, with `removeprefix`.
        edit: {apply: keys_cut_short.edit}

  - id: buffer-still-none
    when: [empty_buffers_filled]
    title: '{file} has the buffer {keys.unexpected:names}, which is still None in {model}'
    cause: A buffer that is registered as None is not part of the state dict until it gets a tensor. `strict=False` would lose it.
    fixes:
      - text: Give the buffer a tensor of the saved shape before loading, or register it with one in `__init__`.
        edit: {apply: empty_buffers_filled}

  - id: saved-while-partitioned
    when: [{message: 'size mismatch for (?P<key>\S+): copying a param with shape torch\.Size\(\[0\]\)'}, not resized_are_buffers]
    certainty: likely
    title: '`{key}` is empty in the checkpoint'
    cause: It was saved while DeepSpeed ZeRO-3 or FSDP had partitioned the weights, so the file holds only placeholders.
    fixes:
      - text: >-
          Save again with the weights gathered (`stage3_gather_16bit_weights_on_model_save`, or a full state dict), or
          rebuild them from the shards with `zero_to_fp32.py`.

  - id: loaded-while-partitioned
    when: [{message: 'the shape in current model is torch\.Size\(\[0\]\)'}, not resized_are_buffers]
    certainty: likely
    title: The model's weights are empty, because they are partitioned across the ranks
    cause: Under DeepSpeed ZeRO-3 a parameter has a size of 0 until it is gathered, so nothing can be copied into it.
    fixes:
      - text: Load inside `deepspeed.zero.GatheredParameters`, or before ZeRO-3 is set up; or use stage 2.

  - id: packed-weights
    when: [{message: 'size mismatch for (?P<key>\S+): copying a param .{0,120}?torch\.Size\(\[\d{6,}, 1\]\)'}]
    certainty: likely
    title: '`{key}` is a packed 4-bit weight on one side, and an ordinary one on the other'
    cause: bitsandbytes stores a quantized weight as one long column. Only one of the checkpoint and the model is quantized.
    fixes:
      - text: Load it with the quantization that it was saved with, or use the unquantized checkpoint.

  - id: adapter-of-other-sizes
    when: [not live, {first_resized.key: lora_}]
    title: The LoRA adapter was made for another base model or rank
    cause: '`{first_resized.key}` is {first_resized.saved} in the checkpoint, but {first_resized.built} in the model.'
    fixes:
      - text: Load it onto the base model, and with the `r`, that its `adapter_config.json` names.

  - id: other-vocabulary-in-a-log
    when: [not live, {first_resized.key: 'embed_tokens|word_embeddings|\bwte\b|lm_head'}, {resized_size.saved: '\d{5}'}]
    title: The checkpoint has a vocabulary of {resized_size.saved} tokens, and the model one of {resized_size.built}
    cause: Tokens were added before training, or the checkpoint belongs to another base model.
    fixes:
      - text: Call `model.resize_token_embeddings({resized_size.saved})` before loading, and use the tokenizer that was saved with it.

  - id: other-number-of-positions
    when: [resized_positions]
    let: {size: '{resized_size}', again: '{argument_for_saved_sizes}'}
    certainty: likely
    title: '`{size.key}` has {size.saved} positions in {file}, but {size.built} in {model}'
    cause: >-
      It holds one vector for each patch or token, so the checkpoint was trained for another image size or sequence
      length. `strict=False` does not excuse that.
    fixes:
      - when: [loads_for_fine_tuning]
        text: Leave out `{size.key}` and train it again. To keep what it learnt, interpolate it to the new size instead.
        edit: {apply: loaded_without_resized}
      - text: Build the model for the image size or length that it was trained on, which gives {size.saved} positions.
        edit: {apply: again.edit}
      - when: [without loads_for_fine_tuning]
        text: For the new size, interpolate `{size.key}` before loading, and fine-tune.

  - id: other-vocabulary
    when: [resized_embedding, {not resized_size.layer: '(?i)pos|wpe|time'}]
    let: {size: '{resized_size}', again: '{argument_for_saved_sizes}'}
    certainty: likely
    title: The embedding `{size.layer}` has {size.saved} rows in {file}, but {size.built} in {model}
    cause: >-
      Each row belongs to one token, so the vocabulary is not the one that the model was trained with. It was probably
      built again from other data, or tokens were added.
    details: ['Its size is that of {counted_vocabulary}, from {counted_vocabulary.place}.']
    fixes:
      - text: Resize the base model to {size.saved} tokens before the adapter is loaded, and use the tokenizer that was saved with it.
        edit: {insert: '{base_of_the_adapter.code}.resize_token_embeddings({size.saved})', before: base_of_the_adapter}
        needs: edit
      - when: [counted_vocabulary]
        text: Use the training vocabulary itself, of {size.saved} tokens, and save it with the weights. Changing only the size would mix up the words.
        at: counted_vocabulary
      - when: [without counted_vocabulary]
        text: Build the model with the training vocabulary, of {size.saved} tokens. Save that vocabulary with the weights.
        edit: {apply: again.edit}
      - text: To add tokens, load at the old size and then copy the saved rows into a larger embedding.

  - id: head-for-other-classes
    when: [resized_outputs, resized_is_named_as_head, loads_for_fine_tuning]
    let: {size: '{resized_size}'}
    confirmed_by: {source: 'strict\s*=\s*False'}
    title: 'The layer `{size.layer}` has {size.saved} outputs in {file}, but {size.built} in {model}'
    cause: >-
      Only the last layer differs, so the checkpoint was trained for {size.saved} {resized_unit}. `strict=False` excuses
      missing keys, but not other shapes.
    fixes:
      - text: Leave out the {resized_outputs:names} weights, load the rest, and train the new head.
        edit: {apply: loaded_without_resized}
      - text: To use the model as it was trained, build it with {size.saved} outputs.

  - id: first-layer-for-other-input
    when: [resized_inputs, {source: 'strict\s*=\s*False'}]
    let: {size: '{resized_size}'}
    title: 'The layer `{size.layer}` takes {size.saved} input channels or features in {file}, but {size.built} in {model}'
    cause: The checkpoint was trained on other data. `strict=False` excuses missing keys, but not other shapes.
    fixes:
      - text: Leave out the `{size.layer}` weights, load the rest, and train that layer again.
        edit: {apply: loaded_without_resized}
      - text: To keep the pretrained layer, build the model with {size.saved} inputs and convert the data to match.

  - id: saved-model-was-altered
    when: [saved_model_altered, not layer_replaced_before_loading]
    certainty: likely
    title: The saved model had one layer replaced, and {model} still has the original
    cause: >-
      {saved_model_altered.code} at {saved_model_altered.code.place} changed it before the save, and a state dict does
      not record that.
    details:
      - {when: [keys.missing, keys.unexpected], text: 'The file has `{keys.unexpected.0}` where the model wants `{keys.missing.0}`.'}
      - '`{first_resized.key}` is {first_resized.saved} in the file and {first_resized.built} in the model.'
    fixes:
      - text: Replace that layer in the same way before loading.
        edit: {apply: saved_model_altered.edit}

  - id: built-with-other-arguments
    when: [built_unlike_saved_model]
    let: {again: '{built_unlike_saved_model}'}
    confirmed_by: [not resized_outputs, not resized_inputs]
    title: '{model} is built with `{again.now}`, but {file} was saved with `{again.saved}`'
    cause: >-
      A state dict holds only the weights, so the model must be built as it was for the save at {checkpoint_save.place}.
    details:
      - when: [again.is_default]
        text: '{again.call} at {again.call.place} falls back on the default.'
      - '`{first_resized.key}` is {first_resized.saved} in the file and {first_resized.built} in the model.'
      - when: [resized_outputs, resized_is_named_as_head]
        text: That is the number of outputs (classes) of the last layer.
      - when: [keys.missing]
        text: The file lacks {keys.missing:names}.
      - when: [keys.unexpected]
        text: The model has no place for {keys.unexpected:names}.
    fixes:
      - text: Build the model with `{again.saved}`.
        edit: {apply: again.edit}
      - when: [resized_outputs]
        text: To fine-tune for other classes, leave out the {resized_outputs:names} weights and pass `strict=False`.

  - id: layers-renamed
    when: [renamed_layers]
    let: {renamed: '{renamed_layers}'}
    title: '{file} calls a layer `{renamed.old}` that {model} calls `{renamed.new}`'
    cause: All shapes fit, and only the names differ. `strict=False` would leave the renamed layers untrained.
    details:
      - when: [renamed.is_renumbered]
        text: A Sequential numbers its layers, so adding or removing one without weights, such as Dropout, shifts the rest.
      - when: {not renamed.layers: '^1$'}
        text: '{renamed.layers} layers are affected.'
    fixes:
      - text: Rename the keys as you load them.
        edit: {apply: keys_renamed}
      - text: Give the model's layers the names and order that they had when it was saved.

  - id: pruned-model
    when: [{keys.unexpected: '_mask\b'}, {keys.unexpected: '_orig\b'}]
    certainty: confirmed
    title: '{file} was saved from a pruned model, and {model} is not pruned'
    cause: Pruning stores `weight` as `weight_orig` and `weight_mask` until it is made permanent.
    details: ['The file has {keys.unexpected:names}.']
    fixes:
      - text: Call `prune.remove(layer, "weight")` on each pruned layer before saving.
        edit: {apply: reparametrisation_removed}
      - text: Call `prune.identity(layer, "weight")` on those layers of the new model before loading.

  - id: norm-removed-too-early
    when: [{keys.unexpected: 'weight_[guv]\b|parametrizations'}, keys.missing, norm_removed_before_loading]
    let: {removal: '{norm_removed_before_loading}'}
    title: '{removal.code} runs before {file} is loaded'
    cause: >-
      The file was saved with weight norm or spectral norm still on, so it has {keys.unexpected:names}. After
      {removal.code.place} the model wants a plain `{keys.missing.0}`.
    fixes:
      - text: Load first, and remove the norm after that.
        edit: {apply: removal.edit}
        at: removal.code

  - id: reparametrised-weights
    when: [{message: '(?P<sign>\.weight_[guv]"|\.parametrizations\.)'}, keys.missing, keys.unexpected]
    title: '{file} and {model} differ in weight norm or spectral norm'
    cause: >-
      These store a layer's `weight` as several other tensors. The file has {keys.unexpected:names}, where the model
      wants {keys.missing:names}.
    fixes:
      - text: >-
          Apply the same `weight_norm` or `spectral_norm` to the model as when it was saved, load, and only then remove it.

  - id: quantized-model
    when: {keys.unexpected: '_packed_params|zero_point'}
    title: '{file} was saved from a quantized model, and {model} is not quantized'
    cause: Quantized layers store other tensors, such as {keys.unexpected:names}.
    fixes:
      - text: Quantize the new model in the same way (`quantize_dynamic`, or `prepare` and `convert`) before loading.

  - id: other-option
    when: [argument_for_saved_option]
    let: {again: '{argument_for_saved_option}'}
    certainty: likely
    title: '{model} is built with `{again.now}`, but {file} was saved with `{again.saved}`'
    cause: That option decides which weights the model has.
    details:
      - {when: [keys.missing], text: 'The file lacks {keys.missing:names}.'}
      - {when: [keys.unexpected], text: 'The model has no place for {keys.unexpected:names}.'}
    fixes:
      - text: Build the model with `{again.saved}`.
        edit: {apply: again.edit}

  - id: other-depth
    when: [stack_depth, not keys.resized]
    let: {again: '{argument_for_saved_depth}'}
    confirmed_by: [again]
    title: '`{stack_depth.stack}` has {stack_depth.saved} layer{stack_depth.saved:s} in {file}, but {stack_depth.built} in {model}'
    cause: The model was built with another depth than the saved one. `strict=False` would give a different network.
    details: ['It is built with `{again.now}` at {again.call.place}.']
    fixes:
      - text: Build the model with `{again.saved}`.
        edit: {apply: again.edit}
      - when: [without again]
        text: Build the model with the same number of layers as the saved one, {stack_depth.saved}.

  - id: transposed-weights
    when: [resized_transposed]
    title: '`{first_resized.key}` is {first_resized.saved} in {file}, the transpose of {first_resized.built} in {model}'
    cause: torch stores a Linear weight as (outputs, inputs). Keras, JAX and GPT-2's Conv1D store (inputs, outputs).
    fixes:
      - text: Transpose those weights with `.T` before loading them.

  - id: other-class-count
    when: [resized_outputs, resized_is_named_as_head, live]
    certainty: likely
    let: {size: '{resized_size}', again: '{argument_for_saved_sizes}'}
    title: 'The layer `{size.layer}` has {size.saved} outputs in {file}, but {size.built} in {model}'
    cause: Only the last layer differs, so the checkpoint was trained for {size.saved} {resized_unit}.
    fixes:
      - text: To use the model as it was trained, build it with {size.saved} outputs.
        edit: {apply: again.edit}
      - text: To fine-tune for {size.built} {resized_unit}, leave out the {resized_outputs:names} weights and pass `strict=False`.

  - id: head-in-the-message
    when: [resized_outputs, resized_is_named_as_head]
    let: {size: '{resized_size}'}
    title: 'The layer `{size.layer}` has {size.saved} outputs in the checkpoint, but {size.built} in the model'
    cause: >-
      Only the last layer differs, so the checkpoint was trained for {size.saved} {resized_unit}. `strict=False` excuses
      missing keys, but not other shapes.
    fixes:
      - text: To fine-tune, remove the {resized_outputs:names} keys from the dict and load it with `strict=False`.
      - text: To use the model as it was trained, build it with {size.saved} outputs.

  - id: other-input-size
    when: [resized_inputs]
    let: {size: '{resized_size}', again: '{argument_for_saved_sizes}'}
    title: 'The layer `{size.layer}` takes {size.saved} input channels or features in {file}, but {size.built} in {model}'
    cause: >-
      Only `{size.key}` differs, {first_resized.saved} against {first_resized.built}, so the checkpoint was trained on
      data with other channels, features or image size.
    fixes:
      - text: Build the model for the data that it was trained on, so that this layer takes {size.saved} inputs.
        edit: {apply: again.edit}
      - text: For other data, leave out `{size.key}`, load with `strict=False`, and train that layer again.

  - id: other-width
    when: [argument_for_saved_sizes]
    let: {again: '{argument_for_saved_sizes}'}
    confirmed_by: [not keys.missing, not keys.unexpected, not resized_outputs]
    title: '{model} is built with `{again.now}`, but {file} needs `{again.saved}`'
    cause: >-
      The layers have another width or size: `{first_resized.key}` is {first_resized.saved} in the file and
      {first_resized.built} in the model. A state dict does not store the sizes that the model was built with.
    fixes:
      - text: Build the model with `{again.saved}`.
        edit: {apply: again.edit}

  - id: other-sizes
    when: [first_resized]
    title: '`{first_resized.key}` is {first_resized.saved} in {file}, but {first_resized.built} in {model}'
    cause: The model was built with other sizes than the saved one. `strict=False` does not excuse that.
    details:
      - 'A width or size of {resized_size.saved} has become {resized_size.built}, in {resized_size.tensors} tensor{resized_size.tensors:s}.'
      - {when: {not resized_size.tensors: '^1$'}, text: 'They belong to {resized_layers:names}.'}
    fixes:
      - text: Build the model with the same sizes (config) as in training, with {resized_size.saved} in place of {resized_size.built}.
      - when: [not resized_size]
        text: Build the model with the same kinds of layer as in training, or reshape that tensor before loading.

  - id: values-are-not-tensors
    when: {message: 'named "(?P<key>[^"]+)", expected torch.Tensor or Tensor-like object from checkpoint but received <class .(?P<got>[\w.]+)'}
    certainty: confirmed
    title: '`{key}` in the state dict is a `{got}`, not a tensor'
    cause: '`load_state_dict` copies from tensors only, and converts nothing.'
    fixes:
      - text: Convert each value with `torch.as_tensor`.
        edit: {wrap: state_loading.state, as: '{{k: torch.as_tensor(v) for k, v in {}.items()}}'}

  - id: buffers-not-saved
    when: [only_buffers_missing, saved_parameters_only]
    title: '{file} holds only parameters, and lacks the buffers {keys.missing:names}'
    cause: >-
      It was made from `named_parameters()` at {checkpoint_save.place}, which leaves out buffers such as BatchNorm's
      running statistics. With `strict=False` the model would predict wrongly.
    fixes:
      - text: Save `state_dict()`, which has both.
        edit: {apply: saved_parameters_only}

  - id: model-has-new-layers
    when: [keys.missing, not keys.unexpected]
    certainty: likely
    title: '{model} has {keys.missing_layers:names}, which {file} lacks'
    cause: All that the file holds fits, but it has no {keys.missing:names}. The model has gained those since the save.
    fixes:
      - when: [without loads_for_fine_tuning]
        text: Build the model as it was when it was saved, or load a newer file. With `strict=False` they would stay untrained.
      - text: If they are new, keep their fresh values and load the rest. Unlike `strict=False`, this still checks the other keys.
        edit: {apply: new_layers_left_fresh}
        needs: edit
      - when: [without new_layers_left_fresh]
        text: If they are new and still to be trained, load with `strict=False` and check the `missing_keys` that it returns.
      - when: [loads_for_fine_tuning]
        text: Otherwise build the model exactly as it was when it was saved.

  - id: file-has-extra-entries
    when: [keys.unexpected, not keys.missing]
    certainty: likely
    title: '{file} has {keys.unexpected:names}, which {model} has no place for'
    cause: All of the model's own weights are there. The saved model had further layers or buffers.
    fixes:
      - text: If they were removed on purpose, drop those keys. `strict=False` also ignores them.
        edit: {apply: extra_keys_dropped}
      - text: Otherwise build the model exactly as it was when it was saved, or it will predict differently.

  - id: from-the-message
    title: '{file} was saved from another architecture than that of {model}'
    cause: A state dict fits only a model with the same layers under the same names.
    details:
      - {when: [keys.missing], text: 'The model wants {keys.missing_layers:names}.'}
      - {when: [keys.unexpected], text: 'The file has {keys.unexpected_layers:names} instead.'}
    fixes:
      - text: Build the same class, version and settings as were saved, or load the file that belongs to this model.
      - text: If layers were only renamed, rename the keys to match. `strict=False` would leave them untrained.
