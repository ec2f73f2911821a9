"""Where the summariser runs, and at what precision."""

from functools import cache

import torch

from ml.runtime.spec import has_gpu


def device() -> str:
    return "cuda" if has_gpu() else "cpu"


@cache
def has_bfloat16() -> bool:
    """Where it has to be emulated, it is slower than full precision."""
    if has_gpu():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision() -> torch.autocast:
    """Weights stay in fp32. T5 overflows in fp16, so that is never used."""
    return torch.autocast(device(), torch.bfloat16, enabled=has_bfloat16())
