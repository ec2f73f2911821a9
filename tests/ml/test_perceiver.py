"""The network, on a tiny BART and a tiny T5."""

import random

import pytest
import torch
from PIL import Image
from torch.utils.flop_counter import FlopCounterMode
from transformers import (
    CLIPConfig,
    CLIPImageProcessorPil,
    CLIPModel,
    T5Config,
    T5ForConditionalGeneration,
    ViTConfig,
    ViTForImageClassification,
    ViTImageProcessorPil,
)

from ml.labels import Label
from ml.summarization.perceiver import hardware, storage
from ml.summarization.perceiver.decoding import generate, score
from ml.summarization.perceiver.examples import Pair, from_pairs, subject
from ml.summarization.perceiver.inputs import CHUNK_TOKENS, by_relevance, packed
from ml.summarization.perceiver.layers import FREE_LATENTS
from ml.summarization.perceiver.model import Padded, Shape, Summarizer
from ml.summarization.perceiver.vision import squared
from tests.summarizers import PIER, tiny_text_model

CLAIM, FILLING = "Orla has no pier.", "It is a town in Wales. "


@pytest.fixture(params=["bart", "t5"])
def model(request, tmp_path, monkeypatch):
    monkeypatch.setattr(hardware, "has_bfloat16", lambda: False)
    text, tokenizer = storage.open_text(tiny_text_model(tmp_path))
    if request.param == "t5":
        sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
        text = T5ForConditionalGeneration(T5Config(vocab_size=len(tokenizer), decoder_start_token_id=1, **sizes))
    return Summarizer(text, tokenizer, Shape(latents=12, longest=6), (17, 8)).requires_grad_(False)


def stirred(model):
    for weight in model.bridge.parameters():
        weight += 0.2 * torch.randn_like(weight)
    return model


def test_before_training_the_decoder_reads_the_encoders_own_states_for_the_best_sentence(model):
    model.measure_scale([CLAIM])
    inputs = model.prepare(CLAIM, [FILLING * 100, f"Wales is in Wales. {PIER}"], [torch.randn(17, 8)])
    pier = len(model.tokenizer(f" {PIER}", add_special_tokens=False).input_ids)
    claim, last = (model.text.get_encoder()(torch.tensor([ids]))[0][0] for ids in (inputs.claim, inputs.chunks[-1]))
    expected = torch.cat([claim, last[-1 - pier : -1]])
    torch.testing.assert_close(model([inputs]).values[0, FREE_LATENTS:][: len(expected)], expected, atol=1e-4, rtol=0)


def test_the_latents_hear_of_every_document_and_image_but_not_of_the_rest_of_the_batch(model):
    documents, pictures = [PIER, *[FILLING * 50] * 3], [torch.randn(17, 8) for _ in range(3)]
    alone = stirred(model)([model.prepare(CLAIM, documents, pictures)]).values[0]
    for other in [([*documents[:-1], f"{FILLING * 49}Wales."], pictures), (documents, pictures[:2])]:
        assert not model([model.prepare(CLAIM, *other)]).values[0, :FREE_LATENTS].allclose(alone[:FREE_LATENTS])
    others = [model.prepare(CLAIM * 30, [FILLING * 300]), model.prepare("A", [])]
    together = model([model.prepare(CLAIM, documents, pictures), *others])
    torch.testing.assert_close(together.values[0][together.mask[0]], alone, atol=1e-3, rtol=0)


@pytest.mark.parametrize("documents", [lambda n: [FILLING * 30] * n, lambda n: ["Wales " * 256 * n]])
def test_ten_times_the_text_is_no_more_than_ten_times_the_work(model, documents):
    def cost(count):
        attention = torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH)
        with attention, FlopCounterMode(display=False) as counter:
            latents = model([model.prepare(CLAIM, documents(count))])
        assert latents.values.shape[1] <= FREE_LATENTS + len(model.prepare(CLAIM, []).claim) + 12
        return counter.get_total_flops()

    assert 5 < cost(30) / cost(3) < 10.5


def test_writing_with_a_cache_agrees_with_scoring_while_rows_finish_at_different_times(model):
    latents = stirred(model)([model.prepare(CLAIM, [text]) for text in (PIER, FILLING, "Wales")])
    latents = Padded(torch.randn_like(latents.values) * 9, latents.mask)
    whole = generate(model, latents)
    assert [len(row) for row in whole] == [6] * 3
    chances = score(model, latents, Padded.of(whole))[0]
    other = Padded.of([torch.cat([row[:-1], (row[-1:] + 1) % len(model.tokenizer)]) for row in whole])
    assert (chances[:, -1] > score(model, latents, other)[0][:, -1]).all()

    end = int(whole[0][0])
    model.tokenizer.eos_token = model.tokenizer.convert_ids_to_tokens(end)
    expected = [row[: row.index(end) + 1] if end in row else row for row in (row.tolist() for row in whole)]
    assert [row.tolist() for row in generate(model, latents)] == expected


def test_chunks_keep_sentences_whole_and_lose_nothing():
    assert list(packed([[1, 2], [3], [4, 5], [6] * 9, [7]], 4)) == [[1, 2, 3], [4, 5], [6] * 4, [6] * 4, [6, 7]]
    assert list(packed([], CHUNK_TOKENS)) == []


def test_rare_words_of_the_claim_rank_a_sentence_first_and_a_copy_is_not_ranked():
    texts = ["Orla is old.", "Orla is small.", "Rain fell.", "The piers closed.", "Orla is old."]
    assert by_relevance(CLAIM, texts) == [3, 0, 1, 2]


@pytest.mark.parametrize("kind", ["vit", "clip"])
def test_other_image_backbones_give_the_same_features_after_saving(kind, tmp_path):
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    eye = sizes | {"image_size": 40, "patch_size": 8}
    if kind == "vit":
        parts = ViTForImageClassification(ViTConfig(**eye)), ViTImageProcessorPil(size=40)
    else:
        parts = CLIPModel(CLIPConfig(text_config=sizes, vision_config=eye)), CLIPImageProcessorPil(crop_size=40)
    for part in parts:
        part.save_pretrained(tmp_path / "backbone")
    vision, images = storage.open_vision(str(tmp_path / "backbone")), [Image.new("RGB", (90, 20), "red")]
    vision.save(tmp_path / "vision")
    assert vision(images)[0].shape == vision.shape == (17, 16)
    assert vision(images)[0].equal(storage.load_vision(tmp_path)(images)[0])


def test_a_picture_is_turned_upright_and_padded_on_white():
    image = Image.new("RGBA", (8, 4), "red")
    image.getexif()[0x0112] = 6
    square = squared(image)
    assert [square.getpixel(place) for place in [(0, 4), (4, 0)]] == [(255, 255, 255), (255, 0, 0)]
    assert squared(Image.new("RGBA", (1, 1))).getpixel((0, 0)) == (255, 255, 255)


def test_a_pairs_evidence_is_its_summary_and_is_hidden_among_other_sentences():
    pairs = [
        Pair("Orla has a pier.", Label.SUPPORTS, (PIER,)),
        Pair("Orla's mayor is young.", Label.REFUTES, ("Its mayor is 90.",)),
        Pair("Orla has a tall mayor and a popular mayor's ball.", Label.NOT_ENOUGH_INFO, ()),
        Pair("The Nile is long.", Label.NOT_ENOUGH_INFO, ()),
    ]
    assert [subject(pair.claim) for pair in pairs] == ["Orla", "Orla", "Orla", "Nile"]
    examples = list(from_pairs(pairs, random.Random(0)))
    assert [example.summary for example in examples[:2]] == [PIER, "Its mayor is 90."]
    assert [sorted(example.documents[0].splitlines()) for example in examples] == [["Its mayor is 90.", PIER]] * 3
    assert examples[2].summary in examples[2].documents[0]
