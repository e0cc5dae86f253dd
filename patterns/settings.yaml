# The sentences about a setting: a flag, an entry of a config file, an environment variable or a config's constant.

setting-title: The setting `{name}` is {old}, where {new} would fit
setting-title-switch: '`{name}` does not suit the rest of this run'
setting-title-switch-absent: This run lacks `{name}`

# Where it was decided
setting-origin-flag: You passed `{typed}`.
setting-origin-switch: You passed `{name}`.
setting-origin-switch-absent: You did not pass `{name}`.
setting-origin-file: '`{name}` is set to {old} at {place}.'
setting-origin-default: '`{name}` was not passed, so it has its default of {old}, from {place}.'
setting-origin-constant: '`{name}` is set to {old} at {place}.'
setting-origin-environment: The environment has `{typed}`.
origin-setting: The {length} is `{name}`, {where}.
setting-where-flag: from the command line
setting-where-switch: from the command line
setting-where-file: set at {place}
setting-where-default: by its default at {place}
setting-where-constant: set at {place}
setting-where-environment: from the environment

# Why this one, and why this value
setting-labels: The highest label or id is {highest}, and they count from 0, so it must be at least {new}.
setting-labels-of-one-batch: Only this batch was seen, so look for the highest in the whole dataset.
setting-rounded: The strides on the way multiply to {total}. It is no multiple of that, so a length is rounded.
setting-in-the-data: The model's input has {new} on the axis after the batch.
setting-with-room: The input is longer than that limit. The new value leaves room for a longer one still.
setting-more-samples: That leaves one sample in each batch, and BatchNorm needs two or more while it trains.
setting-odd: A window that is padded by half its size keeps the length only if that size is odd.
setting-zero: With a value of zero, the result holds infinity or NaN.
setting-product: The factors in `{name}`, {old}, {where}, multiply to {total}.
setting-partner: It must agree with `{name}`, which is {old}, {where}.
setting-mention: '`{name}`, which is {old}, {where}'
setting-is-the-gap: The two differ by just the value of `{name}`, {old}, {where}.
setting-look: Start with {names}.
setting-behind-a-line: That code depends on {settings}.
setting-in-brief: '`{name}` ({old}, {where})'
setting-not-passed: '`{code}` is {live} here, but the setting `{name}` is {old}, {where}.'
setting-pass-on: See that `{name}` is passed on from the config to `{code}`, and that no default takes its place.
setting-check: Before you change the code, check {names}.
setting-involved: The sizes here also follow from {settings}.

# What to do
setting-fix-flag: Pass `{to_type}` in place of `{typed}`.
setting-fix-switch: Run without `{name}`.
setting-fix-switch-absent: Pass `{name}`.
setting-fix-file: Set `{name}` to {new} in the config file.
setting-fix-default: Pass `{to_type}`, or make that the default.
setting-fix-constant: Set `{name}` to {new}.
setting-fix-environment: Run with `{to_type}` in the environment.
setting-fix-partner: Give `{name}`, {where}, the same value.
setting-fix-partner-flag: Pass `{to_type}` too.
setting-fix-conditional: Make that depend on `{name}`, so that the program runs either way.
setting-fresh-optimizer: That loads only the weights, and starts with a fresh optimizer.
setting-advice: Change `{name}`, {where}. That is what decides it in this run.

# A setting that the code drops
setting-ignored-title: '`{owner}` ignores the setting `{name}`'
setting-ignored: >-
  `{name}`, which is {old}, {where}, is passed to `{owner}`, whose constructor at {constructor} never reads it. As it is
  written, it suits {fitting}.
setting-ignored-fix: Make `{owner}` build its layers from `{name}`, in place of the fixed numbers there.

# A number that is text
setting-text-title: '`{name}` is the text "{old}", not a number'
setting-text-yaml: PyYAML reads an exponent as a number only with a decimal point before it and a sign in it, as in `1.0e-4`.
setting-text-title-python: '`{name}` is the text "{old}"'
setting-text-python: That is how Python writes it. In a config file it is `{new}`.
setting-text-quoted: The quotes there make it text.
setting-text-flag: Its `add_argument` has no `type`, so argparse leaves what is typed as text.
setting-text-flag-fix: Give `{name}` the option `type={type}`.

# A flag with `type=bool`
setting-misread-title: '`{name}` is true, although you passed a false value'
setting-misread: '`{name}` is declared with `type=bool`, and `bool` makes any text true, "False" and "0" too. `action="store_true"` makes a real switch.'
setting-misread-fix: Give `{name}` a `type` that reads "False" as false. It is true by default, so leaving it out would not help.

# A checkpoint of a model that was built otherwise
checkpoint-title: The checkpoint was saved from a model built {needed}
checkpoint-needs: with `{name}` at {new}, not {old}
checkpoint-needs-flag: with `{to_type}`, not `{typed}`
checkpoint-needs-switch: without `{name}`
checkpoint-needs-switch-absent: with `{name}`
checkpoint-resized: '`{key}` is {saved} in the checkpoint and {built} in the model.'
checkpoint-extra: The checkpoint has `{key}`, which the model lacks.
checkpoint-missing: The model has `{key}`, which the checkpoint lacks.
checkpoint-fits: With that setting changed, the model has the saved keys and shapes.
checkpoint-may-fit: No other setting accounts for the lengths that differ.
checkpoint-needs-option: with `{name}={new}`
checkpoint-option: At {place} the model is built with `{name}={old}`. With `{name}={new}` it has the saved keys and shapes.
checkpoint-option-fix: Build it with `{name}={new}`.
