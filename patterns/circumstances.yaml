# What is special about the step that failed.

under-autocast: This runs under the `autocast` at {place}, where most layers give half precision and other tensors keep their dtype.
last-batch: This is the last batch of {loader}, which has {rows} samples where the others have {full}.
last-batch-of-one: This is the last batch of {loader}, which has a single sample where the others have {full}.
evaluation-mode: The model is in evaluation mode, so the test of `training` at {place} goes the other way than in training.
default-dtype: '{code} at {place} has made {dtype} the default dtype of all that was created after it, in the whole process.'
tied-weight: The layer's weight is tied to that of `{other}`, so it is {shape}, whatever the layer was built for.
replaced-part: '{code} at {place} has replaced a part of the library''s model. The new one must take and give what the old one did, which may have done more, such as pooling.'
later-round: An earlier round of the loop at {place} got through this code, so look at what differs in this one.
worked-before: The last time that this line ran, the layer got {earlier} and worked. This time it gets {now}.
