"""The plain pipeline on SciFact, in fp32: BM25's top 3 abstracts, MiniLM's top 5 sentences, DeBERTa on them joined.

python -m benchmarks.text_baseline corpus.jsonl RECORDS OUTPUT
"""

import sys
from pathlib import Path

import bm25s
import Stemmer
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from factcheck.records import read_records, write_records
from factcheck.text.hub import model_folder

VERDICTS = {"entailment": "entailed", "contradiction": "refuted", "neutral": "unverifiable"}


def cross_encoder(name):
    folder = model_folder(name)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval()

    @torch.inference_mode()
    def logits(firsts, seconds):
        batch = tokenizer(firsts, seconds, padding=True, truncation=True, max_length=512, return_tensors="pt")
        return model(**batch).logits

    return logits, model.config.id2label


def verdicts(corpus, records):
    abstracts = [record.fields for record in read_records(corpus)]
    words = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize([" ".join([one["title"], *one["abstract"]]) for one in abstracts], **words))
    rank, _ = cross_encoder("cross-encoder/ms-marco-MiniLM-L6-v2")
    judge, labels = cross_encoder("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli")
    for record in read_records(records):
        claim = record.statement
        (found,), _ = index.retrieve(bm25s.tokenize([claim], **words), k=3, show_progress=False)
        sentences = [
            {"document": str(abstracts[place]["doc_id"]), "sentence": number, "text": text}
            for place in found
            for number, text in enumerate(abstracts[place]["abstract"])
        ]
        scores = rank([claim] * len(sentences), [one["text"] for one in sentences])[:, 0]
        top = [sentences[place] for place in scores.argsort(descending=True)[:5]]
        label = labels[int(judge([" ".join(one["text"] for one in top)], [claim]).argmax())]
        yield record.fields | {"verdict": VERDICTS[label], "evidence": top}


if __name__ == "__main__":
    write_records(Path(sys.argv[3]), verdicts(*sys.argv[1:3]))
