"""The published SaMoE: a pretrained encoder, split into an extractor and experts, reads the serialized table."""
