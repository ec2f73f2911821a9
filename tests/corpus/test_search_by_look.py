"""No CLIP weights are needed: a tiny one is built from its configuration, and taught three colours."""

import numpy as np
import pytest
import torch
from PIL import Image as Pixels
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import CLIPConfig, CLIPModel, PreTrainedTokenizerFast

from factdesk.common.model_specs import clip_spec, picture_specs
from factdesk.corpus.models import Phrase
from factdesk.corpus.upkeep import catch_up_soon
from ml.runtime.spec import ModelError
from tests.files import png

COLOURS = ["red", "green", "blue"]


def tiny_clip(folder):
    words = Tokenizer(
        models.WordLevel({word: n for n, word in enumerate(["?", *COLOURS, "<end>", "The", "Ines"])}, "?")
    )
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    words.post_processor = processors.TemplateProcessing("$A <end>", special_tokens=[("<end>", 4)])
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=words, pad_token="<end>")
    size = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = size | {"vocab_size": 7, "max_position_embeddings": 8, "bos_token_id": 0, "eos_token_id": 4}
    torch.manual_seed(0)
    model = CLIPModel(CLIPConfig(text_config=text, vision_config=size | {"image_size": 16, "patch_size": 8}))
    pixels = np.stack([np.asarray(Pixels.new("RGB", (16, 16), colour)) for colour in COLOURS]) / 127.5 - 1
    ids = tokenizer(COLOURS, return_tensors="pt").input_ids
    optimiser = torch.optim.Adam(model.parameters(), 0.003)
    for _ in range(60):
        output = model(input_ids=ids, pixel_values=torch.tensor(pixels).permute(0, 3, 1, 2).float())
        optimiser.zero_grad()
        (output.text_embeds @ output.image_embeds.T - torch.eye(3)).square().mean().backward()
        optimiser.step()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    (folder / "preprocessor_config.json").write_text('{"crop_size": 16}')


@pytest.fixture
def own_store(settings, tmp_path):
    """With the usual models in it, so that what is prepared here stays out of the desk's."""
    store = tmp_path / "models"
    store.mkdir()
    for spec in picture_specs():
        spec.ensure_prepared()
    for folder in settings.MODEL_STORE.iterdir():
        (store / folder.name).symlink_to(folder)
    settings.MODEL_STORE = store


def test_a_clip_model_set_later_finds_images_that_have_no_words(
    own_store, ingest, settings, tmp_path, journalist, api, work
):
    ingest({"1.png": png("red"), "2.png": png("blue")})
    tiny_clip(tmp_path / "clip")
    settings.CLIP = str(tmp_path / "clip")
    catch_up_soon()
    work()
    client = api(journalist)
    assert client.get("/api/images/search/?q=blue").data == {"results": [], "by_clip": "queued"}
    work()
    [found] = client.get("/api/images/search/?q=blue").data["results"]
    assert (found["found_by"], client.get(f"/api/versions/{found['image']['version']}/").data["name"]) == (
        "clip",
        "2.png",
    )
    assert Phrase.objects.get().text == ""


def test_a_model_that_is_no_clip_is_refused(own_store, settings):
    settings.CLIP = settings.IMAGE_EMBEDDER
    with pytest.raises(ModelError, match="does not embed both text and images"):
        clip_spec().ensure_prepared()
