# The sentences of a report that the replay has found by itself.

# The two values that clash
clash-layer: '{layer} is built for {wanted} {unit}, but {got_name} has {got} on {got_axis}.'
clash-state: '{layer} has a hidden size of {wanted}, but the state that it is given has {got}.'
clash-axes: '{got_name} has {got} on {got_axis} and {wanted_name} has {wanted} on {wanted_axis}, but {call} needs them to agree.'
clash-sizes: '{call} needs {got_name}, which is {got}, to equal {wanted_name}, which is {wanted}.'
clash-axis-and-size: '{got_name} has {got} on {got_axis}, but {call} asks for {wanted}.'
clash-none: '{call} fails on {operands}.'
clash-operand: '{name}, which is {description}'
leftover: '{got_name} has {got} on {got_axis}, but {call} asks for {wanted} there.'
leftover-open: '{got_name} has {got} on {got_axis}, which is not a multiple of the {wanted} that {call} divides it by.'
leftover-title: '{call} cannot turn {got} into {wanted}'
leftover-title-open: '{call} cannot divide {got} by {wanted}'
leftover-fix-open: Pad or trim that axis to a multiple of {wanted}, or group by a size that divides it.
clash-title: '{call} gets {got} where it needs {wanted}'
clash-title-none: '{call} cannot take what it is given'
unit-features: features
unit-channels: channels
unit-features-one: feature
unit-channels-one: channel
its-input: its input
another-input: another of its inputs
the-other: the other
last-axis: its last axis
numbered-axis: axis {number}
numbered-axes: axes {numbers}
origin-written: The {length} is set at {place}, in {code}.
origin-named: The {length} is {name} at {place}.
origin-passed: The {length} is {name}, from {code} at {place}.
origin-constant: The {length} is `{name}`, set at {place}.
origin-default: The {length} is the default of `{name}` at {place}.
origin-default-of-a-call: The {length} is the default of `{name}` at {place}, which {call} at {call_place} does not pass.
origin-merged: The {length} comes from {code} at {place}, as {parts}.
parts-alike: '{count} tensors of {length} each'
part-written: '{length} (set at {place})'
origin-made: The {length} comes from {code} at {place}.
origin-selected: The {length} is how many entries {code} at {place} selects, which depends on the data.
origin-read: The {length} is axis {number} of {name}, as {code} at {place} has read it.
origin-dtype: '{name} has its {dtype} from {code} at {place}.'
origin-earlier: The {length} is axis {number} of {name}, which comes from {code} at {place}.
origin-data: The {length} is axis {number} of {name}, as it comes in.
term-default: '{name} is {value}, by its default at {place}.'
term-written: '{name} is {value}, set at {place}.'
term-computed: '{name} is {value}, from {code} at {place}.'
items-written: The {length} counts the items of {code} at {place}.
items-filtered: The {length} counts only the items that pass {test} at {place}.
past-the-end: '{code} at {place} slices up to {stop}, past the end of an axis of {length}, so it is silently cut short.'
resized: 'The {length} is left by these steps: {way}.'
chosen-by: The {length} also depends on {name}, which is {value} at {place}.
look-at: Look at {names}.
in-function: '{place} in `{function}`'
empty: an empty {description}
holds-nan: holds NaN
made-by: '{description}, from {code} at {place}'

# The suspect: a title, and what to do
other-name-title: '`{old}` stands where `{new}` seems to be meant'
other-name-fix: Use `{new}` in place of `{old}`.
swap-title: '`{old}` and `{new}` seem to be swapped'
swap-fix: Swap `{old}` and `{new}`.
pattern-order-title: The pattern has the axes `{old}` and `{new}` in the wrong order
pattern-order-fix: Swap `{old}` and `{new}` in the pattern.
other-function-title: '`{old}` is used where `{new}` seems to be meant'
other-function-fix: Use `{new}` in place of `{old}`.
other-axis-title: '`{call}` works on the wrong axis'
other-axis-fix: Use axis {new} in place of axis {old}.
other-item-title: '`{call}` picks the wrong item'
other-item-fix: Take item {new} in place of item {old}.
other-index-title: '`{old}` indexes the wrong axis'
other-index-fix: Write `{new}`.
size-formula-title: The size `{old}` does not fit what it has to match
size-formula-fix: Write `{new}` in place of `{old}`.
named-size-title: The fixed size {old} does not fit what it has to match
named-size-fix: Write `{new}` in place of {old}.
setting-not-followed-title: '`{name}` is fixed at {old}, and does not follow the setting `{setting}`'
setting-not-followed-fix: Write `{new}` in place of {old}, so that `{name}` agrees with the setting.
measured-size-title: The fixed size {old} does not fit the tensor that it has to match
measured-size-fix: Measure it instead, with `{new}`.
other-number-title: The number {old} does not fit what it has to match
other-number-fix: Write {new} in place of {old}.
other-count-title: A tensor is cut into {old} where {new} parts are needed
other-count-fix: Ask for {new} parts.
option-added-title: '`{call}` lacks the option `{new}`'
option-added-fix: Pass `{new}` to `{call}`.
option-changed-title: '`{call}` is given `{old}`, which does not suit the code after it'
option-changed-fix: Pass `{new}` instead.
unpacked-title: '`{old}` holds several values, and is used as if it were one'
unpacked-fix: 'Unpack it, and take the part that is meant: `{new}`.'
not-unpacked-title: '`{old}` gives one tensor, and is unpacked as if it gave several'
not-unpacked-fix: Assign the whole result to `{new}`.
result-kept-title: The result of `{old}` is thrown away
result-kept-fix: Assign it to `{new}`. The call does not change `{new}` itself.
in-place-undone-title: '`{old}` overwrites a tensor that is still needed as it was'
in-place-undone-fix: Make a new tensor instead of writing into the old one.
step-dropped-title: '`{old}` is a step too many'
step-dropped-fix: Leave out `{old}`.
unused-applied-title: '`{old}` skips a step that the code has prepared for it'
unused-applied-fix: 'Apply it: `{new}`.'
parent-called-title: '`{old}` never goes through the `forward` that this one overrides'
parent-called-fix: 'Call it: `{new}`.'
step-borrowed-title: '`{old}` lacks a step that puts it in the right form'
step-borrowed-fix: Add the missing step, as the code does elsewhere.
reordered-title: '`{old}` has its axes in the wrong order'
reordered-fix: Reorder them with `{new}`.
axis-added-title: '`{old}` lacks an axis'
axis-added-fix: Add an axis of length 1 with `{new}`.
axis-removed-title: '`{old}` has an axis of length 1 too many'
axis-removed-fix: Remove it with `{new}`.
flattened-title: '`{old}` has axes that must first be merged into one'
flattened-fix: Flatten them with `{new}`.
split-title: '`{old}` is never split into its heads'
split-fix: Split it with `{new}`.
unflattened-title: '`{old}` holds two axes in one'
unflattened-fix: Separate them with `{new}`.
repeated-title: '`{old}` holds each item once, and the code after it expects several copies'
repeated-fix: Repeat it with `{new}`.
combined-title: '`{old}` is never combined with a tensor that the code has prepared for it'
combined-fix: 'Combine them: `{new}`.'
expanded-title: '`{old}` must first be repeated to match the other tensor'
expanded-fix: Expand it with `{new}`.
reshaped-title: '`{old}` is never given the shape that the code after it needs'
reshaped-fix: Reshape it with `{new}`.
reduced-title: '`{old}` still has an axis that the code after it does not expect'
reduced-fix: If that axis is to be pooled, reduce it with `{new}`.
part-taken-title: All of `{old}` is used where only a part of it fits
part-taken-fix: If that part is meant, take it with `{new}`.
part-of-the-round-title: Each round of the loop uses all of `{old}`, where one step of it fits
part-of-the-round-fix: Take this round's part with `{new}`.
trimmed-title: '`{old}` is longer than what it has to match'
trimmed-fix: If the rest is not needed, cut it with `{new}`.
cast-title: '`{old}` has the wrong dtype'
cast-fix: Convert it with `{new}`.
moved-title: '`{old}` is on the wrong device'
moved-fix: Move it with `{new}`.
detached-title: '`{old}` still carries the graph of what computed it earlier'
detached-fix: If nothing before it is to learn through it, cut that off with `{new}`.
recomputed-title: '`{old}` is from a forward pass whose graph can no longer be used'
recomputed-fix: Run that forward pass again first, so that `{old}` is recomputed from the present weights.
whole-division-title: '`{old}` is a true division, which gives fractions where whole numbers are needed'
whole-division-fix: Divide with `//`, which rounds down.
spread-title: '`{old}` is passed as one argument, to a call that takes its parts one by one'
spread-fix: Unpack it with `*{old}`.
converted-title: '`{old}` must be converted first'
converted-fix: Convert it with `{new}`.

# Why this one
effect: At {place}, {code} gives {was}; with the change it gives {gives}.
effect-of-a-number: The suspect is the {number} in {code} at {place}.
spoilt-write: '{code} at {place} went through weights that {spoiler} at {later} has updated since.'
spoilt-by-a-step: '{code} at {place} went through weights that an optimizer''s step has changed since, in {spoiler} at {later}.'
spoilt-graph: '{code} at {place} ran only once, and {spoiler} at {later} has already used that graph up.'
effect-of-a-default: The suspect is the default of `{name}` at {place}.
effect-none: The suspect is {code} at {place}.
puts to use: '`{subject}` is never used as the code stands.'
named like its parameter: '`{subject}` is named like the parameter that it would then be passed for.'
named like its parameter, both: Each of the two is named like the parameter that it would then be passed for.
written so elsewhere: The same call is written that way elsewhere.
follows a setting: '`{subject}` is a setting, which a fixed number does not follow.'
its layer has worked: The layer has already taken another input, so its own size is probably right.
as large as the batch: This batch has another size, so a stored batch size does not fit it.
same step nearby: The same function takes that step elsewhere.
undone nowhere else: The same function takes the opposite step, and nothing matches it.
does nothing now: '`{subject}` changes nothing as it stands.'
its comment disagrees: The comment on that line gives {subject} axes.
left at its default: This call does not pass it, so nobody has chosen it for this data.
trains another model: The optimizer that steps next is another one than the one that has changed those weights.
no-edit: No small edit both runs and looks like what the author meant.
uneven-selection: They can be regrouped only if the mask selects the same number in each row, and here it does not.
uneven-selection-fix: Keep the shape, and rule the other entries out with `masked_fill`; or make each row hold as many.
rounded-apart: Both come from a length of {length}, which is odd, so that halving it has to round.
rounded-apart-fix: Pad or resize the input to a multiple of the total stride, or give `interpolate` the other tensor's `size=`.
no-edit-fix: Decide whether {got} or {wanted} is right, and change the other where it is set.
no-edit-fix-layer: Build {call} for {got}, or give it an input with {wanted}, whichever is meant.
no-edit-fix-of-data: If the data can differ like this, pad or crop one of the two to the other's length.
no-edit-fix-named: Decide whether the {got} of {one} or the {wanted} of {other} is right, and change the other where it is made.
change-the-number: Change {name} where it is first set. Changing it on this line alone does not help.
refuted-fix: Changing the value here does not help, so find where it should have come from.
checked: with this change, the rest of the step runs
cut-short: The time for this report ran out, so it may have missed a better explanation.
