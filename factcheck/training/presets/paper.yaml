# The published SaMoE: RoBERTa-large split into 12 shared layers and five experts of 12, one billion parameters.
family: transformer
network: {backbone: FacebookAI/roberta-large, gate_layers: 2, max_tokens: 512, dropout: 0.1}
manager_loss: 0.1
ability_variance: 0.1
stage1: {learning_rate: 2e-5, batch_size: 32, steps: 57680, warmup: 0.3, eval_every: 1000}
stage2: {learning_rate: 2e-5, batch_size: 32, steps: 5000, eval_every: 1000}
micro_batch: 8
gradient_checkpointing: true
fine_tuning:
  stage1: {learning_rate: 1e-5, epochs: 3, warmup: 0.1, eval_every: null}
  stage2: {epochs: 1, eval_every: null}
