"""Make a trained network ready for the product: `python -m training.fold TRAINED.onnx OUT.onnx`.

OpenCV works on eight channels at a time, so a picture's three waste most of the first layer. That
layer is rewritten to take two rows as six channels, as `vision.stones._networks` feeds it. The
answers stay the same. Needs onnx, which the product does not.
"""

import argparse
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def fold(graph: onnx.GraphProto) -> None:
    first = graph.node[0]
    (weights,) = (one for one in graph.initializer if one.name == first.input[1])
    kernel = numpy_helper.to_array(weights)
    outputs, colours, height, width = kernel.shape
    if colours != 3:
        raise SystemExit("This network is folded already.")
    kernel = np.pad(kernel, ((0, 0), (0, 0), (0, 4 - height), (0, 0)))
    kernel = kernel.reshape(outputs, colours, 2, 2, width).transpose(0, 3, 1, 2, 4)
    weights.CopyFrom(numpy_helper.from_array(kernel.reshape(outputs, 6, 2, width), weights.name))
    layout = {"kernel_shape": (2, width), "strides": (1, 2), "pads": (0, 1, 0, 1)}
    first.CopyFrom(helper.make_node("Conv", first.input, first.output, first.name, **layout))
    graph.input[0].type.tensor_type.shape.dim[1].dim_value = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trained", type=Path, help="a network that training.train wrote")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    model = onnx.load(args.trained)
    fold(model.graph)
    onnx.checker.check_model(model)
    onnx.save(model, args.out)


if __name__ == "__main__":
    main()
