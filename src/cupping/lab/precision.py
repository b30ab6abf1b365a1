"""Which arithmetic trains fastest on a device."""

import torch


def has_bfloat16(device: str) -> bool:
    """Whether the hardware has it. Where it is only emulated, float32 is faster."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())
