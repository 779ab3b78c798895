# shellcheck shell=bash
# What the scripts that serve a local model share. Sourcing it downloads SmolLM2-135M-Instruct
# (Hugging Face, Apache-2.0) into $weights. MODEL_SIZE=1.7B takes the larger one.
# shellcheck source=samples/real_service.sh
source "$(dirname "${BASH_SOURCE[0]}")/real_service.sh"

command -v micromamba >/dev/null || unavailable "the local model needs micromamba on PATH"
weights=$folder/weights
source_url=${HF_ENDPOINT:-https://huggingface.co}/HuggingFaceTB/SmolLM2-${MODEL_SIZE:-135M}-Instruct
for file in config.json tokenizer.json tokenizer_config.json model.safetensors; do
  curl --silent --show-error --fail --location --retry 3 --create-dirs --output "$weights/$file" \
    "$source_url/resolve/main/$file" || unavailable "the model's $file could not be downloaded"
done

# install_server PACKAGE puts it in $prefix.
install_server() {
  micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$1"
}
