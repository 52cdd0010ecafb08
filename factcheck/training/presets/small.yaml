# The published design on a six-layer encoder: four shared layers and five experts of two.
family: transformer
network: {backbone: cross-encoder/ms-marco-MiniLM-L6-v2, expert_layers: 2, gate_layers: 1, max_tokens: 256, dropout: 0.1}
stage1: {learning_rate: 1e-4, batch_size: 32, epochs: 5}
stage2: {learning_rate: 1e-4, batch_size: 32, epochs: 1, max_steps: 1000, eval_every: 250}
fine_tuning:
  stage1: {learning_rate: 3e-5, epochs: 3}
