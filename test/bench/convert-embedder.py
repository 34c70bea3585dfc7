"""Converts a BERT sentence-transformers folder to GGUF: convert-embedder.py <folder> <file.gguf>.

Needs the packages gguf, numpy and safetensors.
"""

import base64
import json
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from safetensors.numpy import load_file


def add_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict[str, Any], size: int) -> None:
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    if tokenizer["model"]["type"] == "Unigram":
        spare = [[f"[PAD{index}]", -1000.0] for index in range(len(vocabulary), size)]
        tokens, scores = zip(*vocabulary, *spare)
        writer.add_tokenizer_model("t5")
        writer.add_token_scores(list(scores))
        writer.add_add_space_prefix(True)
        writer.add_remove_extra_whitespaces(True)
        writer.add_precompiled_charsmap(base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"]))
        first, last, unknown, padding = "<s>", "</s>", "<unk>", "<pad>"
    else:
        # llama.cpp marks the start of a word, where WordPiece marks its continuation.
        pieces = sorted(vocabulary, key=vocabulary.get)
        tokens = tuple(p if p in special else p[2:] if p.startswith("##") else f"\u2581{p}" for p in pieces)
        writer.add_tokenizer_model("bert")
        first, last, unknown, padding = "[CLS]", "[SEP]", "[UNK]", "[PAD]"
    writer.add_token_list(list(tokens))
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_type_count(2)
    writer.add_bos_token_id(special[first])
    writer.add_eos_token_id(special[last])
    writer.add_sep_token_id(special[last])
    writer.add_unk_token_id(special[unknown])
    writer.add_pad_token_id(special[padding])
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)


def convert(folder: Path, target: str) -> None:
    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(target, "bert")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    add_tokenizer(writer, json.loads((folder / "tokenizer.json").read_text()), config["vocab_size"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        if name.startswith("pooler.") or name.endswith("position_ids"):
            continue
        is_large = tensor.ndim == 2 and "position" not in name and "token_type" not in name
        data = gguf.quantize(tensor, gguf.GGMLQuantizationType.Q8_0) if is_large else tensor.astype(np.float32)
        kind = gguf.GGMLQuantizationType.Q8_0 if is_large else None
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight", ".bias")), data, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), sys.argv[2])
