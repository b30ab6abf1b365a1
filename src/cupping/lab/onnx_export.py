"""PyTorch modules to ONNX graphs with 8-bit weights."""

import logging
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from numpy.typing import NDArray
from onnxruntime import quantization
from torch import Tensor, nn

Feed = Mapping[str, NDArray[Any]]
_ERRORS_ONLY = 3
# Weights use only seven of their eight bits, since processors without VNNI instructions would overflow.
_WEIGHTS: dict[str, Any] = {
    "per_channel": True,
    "reduce_range": True,
    "weight_type": quantization.QuantType.QInt8,
}


def export_float(
    module: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    dynamic_axes: Mapping[str, Mapping[int, str]],
    path: Path,
) -> None:
    """`inputs` are examples of the module's arguments, in order; `dynamic_axes` names the axes that vary."""
    with _quiet(), torch.no_grad():
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=dynamic_axes,
            opset_version=18,
            dynamo=False,
        )


def quantize(source: Path, path: Path, calibration: Iterable[Feed] | None = None) -> None:
    """Store a graph's weight matrices and tables in 8 bits.

    With `calibration`, the scale of each activation is fixed from those feeds, so that no row's result
    depends on the rest of its batch. Without, the scales are worked out for each batch.
    """
    with _quiet():
        if calibration is None:
            quantization.quantize_dynamic(source, path, **_WEIGHTS)
            return
        graph = onnx.load(source).graph
        initializers = {tensor.name for tensor in graph.initializer}
        products = [
            node.name for node in graph.node if node.op_type == "MatMul" and node.input[1] in initializers
        ]
        quantization.quantize_static(
            source,
            path,
            _Feeds(calibration),
            op_types_to_quantize=["MatMul"],
            nodes_to_quantize=products,
            activation_type=quantization.QuantType.QUInt8,
            extra_options={"OpTypesToExcludeOutputQuantization": ["MatMul"]},
            **_WEIGHTS,
        )


def export_int8(
    module: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    dynamic_axes: Mapping[str, Mapping[int, str]],
    path: Path,
    calibration: Iterable[Feed] | None = None,
) -> None:
    """`export_float`, then `quantize`."""
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, path.name)
        export_float(module, inputs, outputs, dynamic_axes, exact)
        quantize(exact, path, calibration)


class _Feeds(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, feeds: Iterable[Feed]) -> None:
        self._feeds = iter(feeds)

    def get_next(self) -> Feed | None:
        return next(self._feeds, None)


@contextmanager
def _quiet() -> Iterator[None]:
    """Silences the exporter and the quantizer, whose warnings users can do nothing about."""
    logging.disable(logging.WARNING)
    onnxruntime.set_default_logger_severity(_ERRORS_ONLY)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
