summary: Sampling, a distribution or gradient clipping meets NaN or a value out of range
match:
  message:
    - '(?P<sampling>probability tensor contains either .inf., .nan.|invalid multinomial distribution)'
    - 'Expected parameter (?P<parameter>\w+) \(.{0,80}?\) of distribution (?P<distribution>\w+).{0,300}? to satisfy the constraint (?P<constraint>\w+\([^)]{0,60}\))'
    - 'Expected value argument \(.{0,80}?\) to be within the support \((?P<support>.{1,80}?)\) of the distribution (?P<distribution>\w+)'
    - '(?P<deviation>normal expects all elements of std >= 0)'
    - '(?P<gradients>for gradients from .parameters. is non-finite)'
    - '(?P<scale>Current loss scale already at minimum|Minimum loss scale reached)'
    - '(?P<half>A tensor with (?:all )?NaNs was produced in)'
  python: 'matrix contains invalid numeric entries'
let: {nan: '{nan_making}', negative: '{negative_argument}'}
causes:
  - id: weights-hold-nan
    when: [&holds-nan {message: 'probability tensor|invalid multinomial|invalid values: .{0,400}?\bnan\b'}, nan_weights]
    confirmed_by: [nan_weights.deviation]
    title: The weights of `{nan_weights.layer}` have become NaN
    cause: This line only shows it. An earlier update had a loss or gradients that were not finite.
    details:
      - '`{nan_weights.variable}` holds NaN too, and is made by {nan_weights.made} at {nan_weights.made.place}.'
      - It has a single value, and {nan_weights.deviation} of a single value is NaN.
    fixes:
      - text: Pass `unbiased=False`, which gives 0 for a single value, or skip a batch of one.
        when: [nan_weights.deviation]
        edit: {set: nan_weights.deviation, argument: unbiased, to: 'False'}
      - text: See whether `{nan_weights.variable}` had NaN first. `python -m explain_torch --trace` finds the very first one.
        when: [without nan_weights.deviation]
        at: nan_weights.made
      - text: Find the first NaN with `python -m explain_torch --trace`. If the loss only grew, lower the learning rate and clip the gradients.
        when: [without nan_weights.variable]

  - id: zero-operand
    when: [*holds-nan, {nan.way: zero}]
    certainty: likely
    title: The NaN comes from a zero in {nan.operand}
    cause: '{nan.made} at {nan.made.place} has no finite result for 0, and that spoils all that is computed from it.'
    details:
      - {when: [{nan.operand.code: 'std|var'}], text: The deviation of a constant column is 0.}
    fixes:
      - when: [nan.is_a_tensor]
        text: Keep {nan.operand} away from 0.
        edit: {wrap: nan.operand, as: '{}.clamp_min(1e-8)'}
      - when: [not nan.is_a_tensor]
        text: Keep {nan.operand} above 0. For a temperature of 0, take the `argmax` in place of sampling.
        edit: {wrap: nan.operand, as: 'max({}, 1e-5)'}

  - id: negative-operand
    when: [*holds-nan, {nan.way: negative}]
    certainty: likely
    title: The NaN comes from {nan.made}, where {nan.operand} has negative values
    cause: '`{nan.operation}` at {nan.made.place} is not defined for them. A layer''s raw output can be any number.'
    fixes:
      - text: Make it positive first, as with `F.softplus`.
        edit: {wrap: nan.operand, as: 'F.softplus({})'}

  - id: row-masked-entirely
    when: [*holds-nan, {nan.way: mask}]
    title: '{nan.made} masks every entry of a row, which leaves no probabilities'
    cause: That is at {nan.made.place}. The softmax of a row that is all -inf is NaN.
    fixes:
      - text: Leave at least one choice in each row unmasked, or stop once none is left.
        at: nan.made

  - id: nan-in-the-input
    when: [*holds-nan, {nan.way: data}]
    certainty: likely
    title: '{nan.operand} already holds NaN or infinity when it reaches a layer'
    cause: '{nan.made} at {nan.made.place} only passes it on.'
    fixes:
      - text: Drop or fill the missing values where the data is read, and look there for a division by 0.
        at: nan.made

  - id: first-made-here
    when: [*holds-nan, nan]
    certainty: likely
    title: The first value that is not finite is made by {nan.made}
    cause: '`{nan.operation}` at {nan.made.place} gets finite numbers and gives NaN or infinity.'
    fixes:
      - when: [{nan.way: single}]
        text: It is taken over a single value. Pass `unbiased=False`, which then gives 0.
        edit: {set: nan.made, argument: unbiased, to: 'False'}
      - when: [{not nan.way: single}]
        text: Scale or clamp what it gets. In half precision, compute this step in float32.
        at: nan.made

  - id: negative-probabilities
    when: [{message: 'probability tensor|invalid multinomial|Expected parameter probs'}, negative]
    title: '{negative.given} goes down to {negative.low}, so it holds no probabilities'
    cause: It comes from {negative.made} at {negative.made.place}. Raw scores and log-probabilities can be negative.
    fixes:
      - when: [{message: 'probability tensor|multinomial|Categorical'}]
        text: Turn the scores into probabilities with `softmax`.
        edit: {wrap: negative.given, as: '{}.softmax(-1)'}
      - when: [parameter]
        text: Pass the raw scores as `logits=` instead.

  - id: negative-parameter
    when: [{constraint: GreaterThan}, negative]
    title: The `{parameter}` of a {distribution} distribution must be positive, but {negative.given} goes down to {negative.low}
    cause: It comes from {negative.made} at {negative.made.place}. A layer's raw output or a free parameter can be any number.
    fixes:
      - when: [{negative.given.code: log}]
        text: It is a logarithm, so take its `.exp()`.
        edit: {wrap: negative.given, as: '{}.exp()'}
      - text: Make it positive with `F.softplus`.
        edit: {wrap: negative.given, as: 'F.softplus({}) + 1e-6'}

  - id: deviation-below-zero
    when: [deviation]
    title: The standard deviation of a normal distribution is negative or NaN
    cause: One that is learnt directly can be trained below 0. If training has diverged, it is NaN.
    fixes:
      - text: Learn its logarithm and use `.exp()` of that, or clamp it above 0. If it is NaN, lower the learning rate.

  - id: sampling
    when: [sampling]
    title: Sampling got probabilities that are NaN, infinite or negative
    cause: Logits that overflowed in float16, a temperature of 0 or near it, and a row that is masked entirely all give NaN.
    fixes:
      - text: Check the logits for NaN. Run the model in bfloat16 or float32, and keep the temperature above 0 or decode greedily.

  - id: nan-parameter
    when: [parameter, {message: 'invalid values: .{0,400}?\bnan\b'}]
    title: The `{parameter}` of a {distribution} distribution holds NaN
    cause: >-
      The distribution only checks it. The network gave NaN, because its input has NaN or infinity, or because training
      has diverged and its weights are NaN.
    fixes:
      - &trace
        text: Check the inputs with `torch.isfinite`, and find the first NaN with `python -m explain_torch --trace`.
      - text: If the inputs are finite and it has trained for a while, use a lower learning rate and clip the gradients.

  - id: parameter-out-of-range
    when: [parameter]
    title: The `{parameter}` of a {distribution} distribution must satisfy `{constraint}`, and does not
    cause: A layer's raw output can be any number, and rounding can take a value just past a limit.
    fixes:
      - when: [{constraint: GreaterThan}]
        text: Make it positive, with `F.softplus(x) + 1e-6` or `x.exp()`.
      - when: [{parameter: probs}]
        text: Pass the raw scores as `logits=` instead.
      - text: Transform it into that range, or print it to see which entries are outside.

  - id: value-outside-the-support
    when: [support]
    title: A value is outside what a {distribution} distribution can give, `{support}`
    cause: '`log_prob` checks its argument. It is NaN, is scaled to another range, or lies exactly on an open limit.'
    fixes:
      - text: Print its minimum and maximum, and scale or clamp it into that range.

  - id: float16-overflows
    when: [{message: 'loss scale|NaNs was produced'}]
    title: The model's values overflow or become NaN in float16
    cause: float16 ends at 65,504. Models that were trained in bfloat16 often go beyond that, and so does training that diverges.
    fixes:
      - text: Use bfloat16 or float32 in place of float16. In training, also lower the learning rate and check the data for NaN.

  - id: from-the-message
    title: The model's outputs or gradients have become NaN or infinite
    cause: This step only shows it. Training has diverged, float16 has overflowed, or a sample holds NaN.
    fixes: [*trace]
