summary: A tensor that the backward pass needs was overwritten
match:
  message:
    - 'has been modified by an inplace operation: \[\S+ (?P<shape>\[[\d, ]*\])\](?:, which is output \d+ of (?P<op>[\w:]+),)? is at version (?P<version>\d+)'
    - 'needed for gradient computation has been modified by an inplace operation'
let: {trouble: "The optimizer's step has changed the weights in that old graph since, which torch counts as an in-place operation."}
causes:
  - id: step-before-backward
    when: [step_before_backward, not step_before_backward.has_own_backward]
    title: '{step_before_backward.step} changes the weights before the backward pass of {backward_loss}'
    cause: >-
      The step at {step_before_backward.step.place} overwrote `{step_before_backward.weight}`, but `backward` needs the
      weights as they were in the forward pass.
    fixes:
      - text: Move the step after `backward`.
        edit: {apply: step_before_backward.edit}

  - id: step-between-two-backward-passes
    when: [step_before_backward]
    title: '{step_before_backward.step} changed weights that the backward pass of {backward_loss} still needs'
    cause: >-
      {backward_loss} goes back through a forward pass from before the step at {step_before_backward.step.place}, which
      then overwrote `{step_before_backward.weight}`. That is the in-place operation that torch means.
    fixes:
      - text: Run that forward pass again after the step, so that {backward_loss} is recomputed from the new weights.
        edit: {apply: step_before_backward.edit}
      - text: If {backward_loss} should not train those weights at all, detach their output where it uses it.

  - use: old-graph
    when: [overwritten_weights]
    details:
      - when: [retain_graph_flag]
        text: '`retain_graph=True` is what kept the old graph alive.'

  - id: in-place-layer
    when: [in_place_layer_in_sequence]
    title: '{in_place_layer_in_sequence.layer} has `inplace=True` and overwrites the output of the {in_place_layer_in_sequence.before.kind} before it'
    cause: >-
      {in_place_layer_in_sequence.before.kind} works out its gradient from its own output, and the in-place
      {in_place_layer_in_sequence.layer.kind} writes over that tensor.
    fixes:
      - text: Build the {in_place_layer_in_sequence.layer.kind} with `inplace=False`.
        edit: {apply: in_place_layer_in_sequence.edit}

  - id: changed-after-use
    when: [changed_after_use]
    title: '{changed_after_use.variable} is overwritten between the forward pass and `backward`'
    cause: The backward pass needs its values as they were when they were used, at {changed_after_use.variable.place}.
    details: ['{changed_after_use.write} at {changed_after_use.write.place} changes it in place.']
    fixes:
      - text: Use a copy, `{changed_after_use.variable:code}.clone()`, in the forward pass.
        edit: {apply: changed_after_use.edit}
      - text: Change it only after `backward`.

  - id: ddp-buffer
    when: [{message: 'Tensor \[\d+\]\] is at version (?!1;)'}, may_run_under_ddp, without overwritten_weights, without overwrite.is_sure]
    certainty: likely
    title: A vector of {shape:product} values, probably a BatchNorm's statistics, was overwritten before `backward`
    cause: >-
      DistributedDataParallel copies such buffers in place before every forward pass, so two passes before one
      `backward` clash.
    fixes:
      - text: Build DistributedDataParallel with `broadcast_buffers=False`.
        edit: {set: ddp_rewrites_buffer, argument: broadcast_buffers, to: 'False'}
      - text: Join the inputs with `torch.cat` and run the model once.
      - when: [not live]
        text: Without that wrapper, look for an optimizer's step between the forward pass and `backward`.

  - id: overwritten
    when: [overwrite, not overwritten_weights]
    confirmed_by: [overwrite.is_sure]
    title: '{overwrite.write} overwrites {overwrite.target} in place, but `backward` needs its old values'
    cause: The write is at {overwrite.write.where}.
    details:
      - '{overwrite.layer} was built with `inplace=True`.'
      - '{overwrite.target} is the output of {overwrite.maker}, and `{overwrite.operation}` keeps that very tensor to work out its gradient.'
      - {when: [without overwrite.maker, {op: '^(Relu|Sigmoid|Tanh|Exp|Sqrt|(Log)?Softmax)'}], text: 'That tensor is the output of `{op}`, which needs it for its gradient.'}
      - '{overwrite.reader} at {overwrite.reader.place} keeps that tensor to work out its gradient.'
      - 'The same goes for {overwrite.others}.'
    fixes:
      - when: {overwrite.form: operator}
        text: Write the operation out, as in `x = x + y`, which makes a new tensor.
        edit: {apply: overwrite.edit}
      - when: {overwrite.form: item}
        text: Work on a copy made with `.clone()`, so that the old values survive.
        edit: {apply: overwrite.edit}
      - when: {overwrite.form: item}
        text: Collect the parts in a list and join them with `torch.stack` or `torch.cat`.
      - when: {overwrite.form: method}
        text: Use the out-of-place method, without the underscore, or work on a `.clone()`.
        edit: {apply: overwrite.edit}
      - when: {overwrite.form: flag|layer}
        text: Use `inplace=False`, the default.
        edit: {apply: overwrite.edit}
    notes:
      - when: [without overwrite.is_sure, not traced]
        text: To find the very line of the write, run the program with `python -m explain_torch --trace`.

  - id: weights-written-before-backward
    when: [overwritten_weights, weights_written_before_backward]
    title: The weights are changed between the forward pass and the backward pass of {backward_loss}
    cause: >-
      {weights_written_before_backward.at} at {weights_written_before_backward.at.place} overwrites a
      weight of shape {shape:shape}, and `backward` needs it as it was. `no_grad` does not change that.
    fixes:
      - text: Move it after `backward` and the optimizer's step.
        edit: {apply: weights_written_before_backward.edit}

  - id: weights-changed
    when: [overwritten_weights]
    certainty: likely
    title: A weight of shape {shape:shape} was changed between the forward pass and the backward pass of {backward_loss}
    cause: An optimizer's step, `load_state_dict` or a hand-written update ran after the loss, or part of it, was computed.
    details: ['The weight is `{overwritten_weight_name}`.']
    fixes:
      - text: Change the weights only after `backward`, or run the forward pass again after the change.
      - text: Detach whatever is kept from an earlier step.
    notes: &trace
      - when: [not traced]
        text: To find the very line of the write, run the program with `python -m explain_torch --trace`.

  - id: weight-from-the-message
    when: {message: 'output \d+ of (T|AsStrided)(Backward\d*)?, is at version (?!1;)|\]\] is at version (?!1;)'}
    title: A tensor of shape {shape:shape}, probably a weight, was changed before `backward` had used it
    cause: >-
      An optimizer's step changes weights in place. This happens when one loss is stepped before the backward pass of
      another, as in a GAN, or when `retain_graph=True` keeps a graph from the previous batch.
    fixes:
      - text: Run the forward pass again after the step, or call every `backward` before any `step()`.
      - text: Detach what is carried from one batch to the next, and remove `retain_graph=True`.
    notes: *trace

  - id: from-the-message
    title: A tensor that `backward` needs was overwritten in place
    cause: Look for `+=`, `x[i] = ...`, a method that ends in `_`, or a layer with `inplace=True`.
    details:
      - The tensor has the shape {shape:shape}, and the last operation recorded on it is `{backward_operation}`.
      - '`{operation_that_needs_it}` needs it.'
    fixes:
      - text: Make a new tensor there, with `x = x + y`, `inplace=False` or `.clone()`.
    notes: *trace
