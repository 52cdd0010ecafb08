"""The peer of the `paper` preset: the same weights in fp32, every token through every layer, padded to full length."""

from functools import partial

import torch
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

from factcheck.cases import Cases
from factcheck.records import read_records
from factcheck.samoe.folder import WEIGHTS, read_config
from factcheck.samoe.mixture import Opinions
from factcheck.samoe.transformer.backbone import Backbone
from factcheck.samoe.transformer.config import TransformerConfig
from factcheck.samoe.transformer.encode import Encoder, collate, size
from factcheck.samoe.transformer.network import restored
from factcheck.samoe.weights import read_tensors


class Plain:
    def __init__(self, folder, device="cpu"):
        stored, backbone = read_config(folder), Backbone.read(folder)
        config = TransformerConfig(**stored.network)
        self.encode = Encoder(config, backbone.tokenizer.to_str())
        self.model = restored(config, backbone, len(stored.experts), read_tensors(folder / WEIGHTS), folder).to(device)
        self.tokens, self.device, self._padding = config.max_tokens, device, backbone.architecture.pad_token_id

    @property
    def layers(self):
        return sum(len(part.layers) for part in self.model.modules() if hasattr(part, "layers"))

    def typical_cases(self, path, count):
        """Cases at evenly spaced quantiles of length, so that a few stand for the file."""
        cases = sorted(map(Cases(), read_records(path)), key=lambda case: size(self.encode(case)))
        return [cases[int((place + 0.5) * len(cases) / count)] for place in range(count)]

    def batch(self, cases):
        arrays = collate([self.encode(case) for case in cases])
        ids, segments = (torch.from_numpy(arrays[name]).long() for name in ("ids", "segments"))
        mask = torch.from_numpy(arrays["mask"]) if "mask" in arrays else torch.ones_like(ids, dtype=torch.bool)
        ids, segments, mask = (
            functional.pad(part, (0, self.tokens - part.shape[1])).to(self.device) for part in (ids, segments, mask)
        )
        return ids.where(mask, self._padding), segments.clamp(max=self.model.extractor.segments - 1), mask

    def opinions(self, batch, supervised=True):
        ids, segments, mask = batch

        def through(part, hidden):
            for layer in part.layers:
                call = partial(checkpoint, layer, use_reentrant=False) if self.model.training else layer
                hidden = call(hidden, mask[:, None, None])
            return hidden

        def head(part):
            return part.head(through(part, shared)[:, 0])

        model = self.model
        shared = through(model.extractor, model.extractor.embeddings(input_ids=ids, token_type_ids=segments))
        experts, manager = (
            torch.stack([head(expert).log_softmax(-1) for expert in model.experts], 1),
            head(model.manager),
        )
        return Opinions(experts, manager, head(model.supervisor) if supervised else torch.zeros_like(manager))

    @torch.no_grad()
    def probabilities(self, batch):
        self.model.eval()
        return self.opinions(batch).probabilities[:, 1].tolist()


def largest_gap(verdicts, probabilities):
    return max(abs(verdict.probability - other) for verdict, other in zip(verdicts, probabilities, strict=False))
