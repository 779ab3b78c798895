"""Usage: to_gguf.py FOLDER OUTPUT. Writes SmolLM2's bfloat16 weights as GGUF, for llama.cpp."""

import json
import struct
import sys
from pathlib import Path
from typing import Any

ALIGNMENT = 32
UINT32, INT32, FLOAT32, BOOL, STRING, ARRAY = 4, 5, 6, 7, 8, 9
TENSOR_FLOAT32, TENSOR_BFLOAT16 = 0, 30
NORMAL_TOKEN, CONTROL_TOKEN = 1, 3

NAMES = {
    "model.embed_tokens": "token_embd",
    "model.norm": "output_norm",
    "model.layers": "blk",
    "input_layernorm": "attn_norm",
    "post_attention_layernorm": "ffn_norm",
    "self_attn.q_proj": "attn_q",
    "self_attn.k_proj": "attn_k",
    "self_attn.v_proj": "attn_v",
    "self_attn.o_proj": "attn_output",
    "mlp.gate_proj": "ffn_gate",
    "mlp.up_proj": "ffn_up",
    "mlp.down_proj": "ffn_down",
}


def text(value: str) -> bytes:
    encoded = value.encode()
    return struct.pack("<Q", len(encoded)) + encoded


def typed(value: Any) -> bytes:
    if isinstance(value, list):
        are_texts = isinstance(value[0], str)
        items = (text(item) if are_texts else struct.pack("<i", item) for item in value)
        head = struct.pack("<IIQ", ARRAY, STRING if are_texts else INT32, len(value))
        return head + b"".join(items)
    if isinstance(value, str):
        return struct.pack("<I", STRING) + text(value)
    kind, layout = {bool: (BOOL, "?"), int: (UINT32, "I"), float: (FLOAT32, "f")}[type(value)]
    return struct.pack(f"<I{layout}", kind, value)


def metadata(folder: Path, config: dict[str, Any]) -> dict[str, Any]:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    chat = json.loads((folder / "tokenizer_config.json").read_bytes())
    return {
        "general.architecture": "llama",
        "llama.block_count": config["num_hidden_layers"],
        "llama.context_length": config["max_position_embeddings"],
        "llama.embedding_length": config["hidden_size"],
        "llama.feed_forward_length": config["intermediate_size"],
        "llama.attention.head_count": config["num_attention_heads"],
        "llama.attention.head_count_kv": config["num_key_value_heads"],
        "llama.attention.layer_norm_rms_epsilon": float(config["rms_norm_eps"]),
        "llama.rope.freq_base": float(config["rope_theta"]),
        "tokenizer.ggml.model": "gpt2",
        "tokenizer.ggml.pre": "smollm",
        "tokenizer.ggml.tokens": tokens,
        "tokenizer.ggml.token_type": [
            CONTROL_TOKEN if t in special else NORMAL_TOKEN for t in tokens
        ],
        "tokenizer.ggml.merges": tokenizer["model"]["merges"],
        "tokenizer.ggml.bos_token_id": config["bos_token_id"],
        "tokenizer.ggml.eos_token_id": config["eos_token_id"],
        "tokenizer.ggml.add_bos_token": False,
        "tokenizer.chat_template": chat["chat_template"],
    }


def interleaved(data: bytes, rows: int, head_size: int) -> bytes:
    """llama.cpp rotates neighbouring rows of a head; the source has them in two halves."""
    width = len(data) // rows
    order = (
        head + half + row
        for head in range(0, rows, head_size)
        for row in range(head_size // 2)
        for half in (0, head_size // 2)
    )
    return b"".join(data[row * width : (row + 1) * width] for row in order)


def widened(data: bytes) -> bytes:
    """A bfloat16 is the upper half of a float32."""
    return b"".join(b"\0\0" + data[at : at + 2] for at in range(0, len(data), 2))


def padding(size: int) -> bytes:
    return bytes(-size % ALIGNMENT)


def convert(folder: Path, output: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    source = (folder / "model.safetensors").read_bytes()
    start = 8 + int.from_bytes(source[:8], "little")
    tensors = json.loads(source[8:start])
    tensors.pop("__metadata__", None)

    fields = metadata(folder, config)
    head = b"GGUF" + struct.pack("<IQQ", 3, len(tensors), len(fields))
    head += b"".join(text(key) + typed(value) for key, value in fields.items())
    body = bytearray()
    for source_name, tensor in tensors.items():
        if tensor["dtype"] != "BF16":
            sys.exit(f"{source_name} is {tensor['dtype']}; only BF16 can be converted")
        name, shape = source_name, tensor["shape"]
        for old, new in NAMES.items():
            name = name.replace(old, new)
        data = source[start + tensor["data_offsets"][0] : start + tensor["data_offsets"][1]]
        if "attn_q" in name or "attn_k" in name:
            data = interleaved(
                data, shape[0], config["hidden_size"] // config["num_attention_heads"]
            )
        kind = TENSOR_FLOAT32 if len(shape) == 1 else TENSOR_BFLOAT16
        data = widened(data) if kind == TENSOR_FLOAT32 else data
        layout = f"<I{len(shape)}QIQ"
        head += text(name) + struct.pack(layout, len(shape), *reversed(shape), kind, len(body))
        body += data + padding(len(data))
    output.write_bytes(head + padding(len(head)) + body)


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
