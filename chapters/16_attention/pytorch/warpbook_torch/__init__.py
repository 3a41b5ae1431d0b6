"""Warpbook's last steps, as PyTorch operators. They run forward only."""

from warpbook_torch.operators import add_rms_norm, attention, layer_norm, rms_norm, softmax

__all__ = ["add_rms_norm", "attention", "layer_norm", "rms_norm", "softmax"]
