# The three-way verdict model for text.
family: verdict
stage1: {learning_rate: 2e-5, batch_size: 16, epochs: 2}
