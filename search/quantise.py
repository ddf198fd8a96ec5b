"""Rewriting a float ONNX graph to int8.

The usual dynamic quantisation takes one scale for the whole batch, so a text's vector moves with the texts
beside it. Here each token has its own scale. A text then gets the same vector alone and in a batch, which is
what lets vectors be cached and an index be updated label by label.
"""

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

# Processors without VNNI add products in pairs, in 16 bits. Seven-bit weights cannot overflow that.
WEIGHT_STEPS = 63
STEPS = 127
SMALLEST_TABLE_WORTH_IT = 4096


def quantise(model: onnx.ModelProto) -> None:
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    constants: dict[str, NDArray[np.generic]] = {
        "step": np.array(1 / STEPS, np.float32),
        "zero": np.array(128, np.uint8),
        "tiny": np.array(1e-12, np.float32),
    }
    nodes: list[onnx.NodeProto] = []
    scaled: set[str] = set()
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            (rows, name), (output,) = node.input, node.output
            values, scales = _to_int8(weights[name], WEIGHT_STEPS, axis=0)
            constants |= {f"{name}.int8": values, f"{name}.scales": scales.ravel()}
            if rows not in scaled:
                scaled.add(rows)
                nodes += _scale_rows(rows)
            nodes += _multiply(rows, name, output)
        elif node.op_type == "Gather" and _is_large_table(weights.get(node.input[0])):
            (name, ids), (output,) = node.input, node.output
            values, scales = _to_int8(weights[name], STEPS, axis=1)
            constants |= {f"{name}.int8": values, f"{name}.scales": scales}
            nodes += _look_up(name, ids, output)
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    kept = [tensor for name, tensor in weights.items() if name in used]
    kept += [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, kept))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _is_large_table(tensor: TensorProto | None) -> bool:
    return tensor is not None and len(tensor.dims) == 2 and tensor.dims[0] >= SMALLEST_TABLE_WORTH_IT


def _to_int8(tensor: TensorProto, steps: int, axis: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    values = numpy_helper.to_array(tensor)
    scales = np.maximum(np.abs(values).max(axis=axis, keepdims=True), 1e-12) / steps
    return np.rint(values / scales).astype(np.int8), scales.astype(np.float32)


def _scale_rows(rows: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("Abs", [rows], [f"{rows}.size"]),
        helper.make_node("ReduceMax", [f"{rows}.size"], [f"{rows}.largest"], axes=[-1]),
        helper.make_node("Add", [f"{rows}.largest", "tiny"], [f"{rows}.scale"]),
        helper.make_node("Reciprocal", [f"{rows}.scale"], [f"{rows}.inverse"]),
        helper.make_node("Mul", [rows, f"{rows}.inverse"], [f"{rows}.unit"]),
        helper.make_node("QuantizeLinear", [f"{rows}.unit", "step", "zero"], [f"{rows}.int8"]),
    ]


def _multiply(rows: str, weight: str, output: str) -> list[onnx.NodeProto]:
    inputs = [f"{rows}.int8", f"{weight}.int8", "step", f"{weight}.scales", "zero"]
    return [
        helper.make_node("MatMulIntegerToFloat", inputs, [f"{output}.unit"], domain="com.microsoft"),
        helper.make_node("Mul", [f"{output}.unit", f"{rows}.scale"], [output]),
    ]


def _look_up(table: str, ids: str, output: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("Gather", [f"{table}.int8", ids], [f"{output}.int8"]),
        helper.make_node("Gather", [f"{table}.scales", ids], [f"{output}.scale"]),
        helper.make_node("Cast", [f"{output}.int8"], [f"{output}.steps"], to=TensorProto.FLOAT),
        helper.make_node("Mul", [f"{output}.steps", f"{output}.scale"], [output]),
    ]
