summary: A convolution's or pool's kernel is larger than what is left of the input
match:
  message:
    - 'Calculated (?:padded )?input size(?: per channel)?: \((?P<size>[\d x]+)\)\. Kernel size: \((?P<kernel>[\d x]+)\)\. Kernel size can.t (?:be )?greater than actual input size'
    - 'Given input size(?: per channel)?: \((?P<size>[\d x]+)\)\. Calculated output size(?: per channel)?: \([-\d x]+\)\. Output size is too small'
    - 'max_pool1d\(\) Invalid computed output size: -?\d+'
    - 'input image \((?P<size>[THW:\d ]+)\) smaller than kernel size \((?P<kernel>[kTHW:\d ]+)\)'
operand: input
causes:
  - id: final-pool-too-large
    when: [pool_made_adaptive]
    certainty: likely
    let: {window: '{kernel_window}'}
    title: '{call} averages over {window.kernel:product}, but the feature map is only {window.size:product}'
    cause: >-
      A pool of a fixed size fits one input size only, and this input is smaller than the model was written for.
    details: ['{trail}']
    fixes:
      - text: Use adaptive pooling, which averages the whole map at any size.
        edit: {apply: pool_made_adaptive}
      - text: Resize the input to {size_for_kernel.needed:product} or more.

  - id: sequence-shorter-than-kernel
    when: [sequence_padded]
    confirmed_by: [{not sequence_padded.length: '^1$'}]
    let: {window: '{kernel_window}'}
    title: This input is only {sequence_padded.length} long, but the kernel of {call} spans {sequence_padded.reach}
    cause: >-
      The kernel must fit inside the sequence at least once. {input} has the shape {input.shape}, and nothing made
      it shorter on the way, so the sequence itself is too short.
    details:
      - when: {sequence_padded.length: '^1$'}
        text: If axis 1 holds the values to slide over, swap the last two axes and use `in_channels=1`.
    fixes:
      - text: Pad short sequences to at least the kernel size, or give the convolution padding.
        edit: {apply: sequence_padded.edit}

  - id: input-too-small
    when: [shrinking_steps_seen, size_for_kernel]
    let: {window: '{kernel_window}', needs: '{size_for_kernel}'}
    title: Inputs of {needs.got:product} shrink to {window.size:product}, too small for the {window.kernel:product} kernel of {call}
    cause: >-
      Every stride, pool and unpadded convolution reduces the size. {needs.entry.model} needs inputs of
      {needs.needed:product} for this layer to have something to work on.
    details: ['The size is set at {needs.setting.place}.', '{trail}']
    fixes:
      - when: [input_is_the_one_to_grow]
        text: Resize or pad the inputs to at least {needs.needed:product}.
        edit: {apply: needs.edit}
      - when: [{call.name: '[Pp]ool'}]
        text: Remove a pooling step, or let this one keep the remainder with `ceil_mode=True`.
        edit: {set: call_with_settings, argument: ceil_mode, to: 'True'}
      - when: [{call.name: '^Conv'}, not model_is_settled]
        text: Give this layer a smaller kernel, `kernel_size={window.fitting}`, or more padding.
        edit: {set: call_with_settings, argument: kernel_size, position: 2, to: '{window.fitting}'}
      - when: [without input_is_the_one_to_grow]
        text: Use larger inputs, resized to {needs.needed:product}.

  - id: kernel-too-large
    when: [kernel_window]
    let: {window: '{kernel_window}'}
    certainty: likely
    title: The {window.kernel:product} kernel of {call} is larger than its input of {window.size:product}
    cause: >-
      {input} has the shape {input.shape}, and the kernel must fit inside its last axes. Every stride, pool and
      unpadded convolution before it reduces the size, and the model's input is too small for so many.
    details: ['{trail}']
    fixes:
      - when: [{call.name: '[Pp]ool'}]
        text: Remove a pooling step, or let this one keep the remainder with `ceil_mode=True`.
        edit: {set: call_with_settings, argument: ceil_mode, to: 'True'}
      - when: [{call.name: '^Conv'}]
        text: Give this layer a smaller kernel, `kernel_size={window.fitting}`, or more padding.
        edit: {set: call_with_settings, argument: kernel_size, position: 2, to: '{window.fitting}'}
      - text: Use a larger input, and check that its axes are in the order {conv_layout.names}.

  - id: short-signal-in-the-message
    when: [not live, {message: 'per channel: \((?P<length>\d+)\)\. Kernel size: \((?P<covered>\d+)\)'}]
    title: A signal of length {length} is shorter than a convolution's kernel of {covered}
    cause: Each stride shortens it. An audio clip or a sequence is empty or too short, or its axes are in another order.
    fixes:
      - text: Skip or pad the inputs that are too short, and check that the length is the last axis.

  - id: from-the-message
    title: The input has become too small for a layer's kernel
    cause: >-
      Every stride, pool and unpadded convolution shrinks the input, and here less is left than the kernel covers.
      The images or sequences are smaller than the model was written for.
    details: ['What is left is {size:product}.', 'The kernel is {kernel:product}.']
    fixes:
      - text: Resize or pad the input to the larger size that the model expects, such as 224 × 224, or 299 × 299 for Inception.
      - text: Remove a pooling step, add padding, or make a final pool adaptive with `nn.AdaptiveAvgPool2d(1)`.
