"""Prompt-tuning and the paper's four baselines. Each maps token ids and a mask to one score a class."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from cupping.lab.promptsmell.pretrained import load_masked_model
from cupping.lab.promptsmell.recipe import TEXT_CLASSIFIERS, Recipe
from cupping.lab.promptsmell.verbalizers import answers
from cupping.learned.prompt import Prompter

# The paper's Table 7.
_EMBEDDING, _HIDDEN, _ATTENTION, _REGIONS = 300, 64, 128, (3, 4, 5)
_FILTERS = 100  # Not in the paper: the usual number for this network.


def build(recipe: Recipe, prompter: Prompter, smells: Sequence[str]) -> nn.Module:
    classes = 1 << len(smells)
    if recipe.network in TEXT_CLASSIFIERS:
        kind = {"textcnn": TextCNN, "textrcnn": TextRCNN, "bilstm-attention": BiLSTMAttention}[recipe.network]
        return kind(prompter.first_soft_id, classes)
    model, has_head = load_masked_model(recipe.plm)
    if recipe.light:
        model.get_input_embeddings().requires_grad_(False)
    if recipe.network == "fine-tuning":
        return FineTuning(model.base_model, classes)
    return Cloze(model, has_head, prompter, answers(smells, recipe.verbalizer))


class Cloze(nn.Module):
    """Predicts the word at the mask among the answers, and gives each class its likeliest answer's score.

    Each answer is a new entry of the output vocabulary, which starts at the mean of its word pieces.
    """

    ownership: Tensor

    def __init__(self, model: Any, has_head: bool, prompter: Prompter, classes: list[list[str]]) -> None:
        super().__init__()
        self.position, self.first_soft_id = prompter.answer_position, prompter.first_soft_id
        self.words = model.get_input_embeddings()
        self.soft = nn.Parameter(
            torch.randn(prompter.soft_tokens, self.words.embedding_dim) * self.words.weight.std()
        )
        original = model.get_output_embeddings()
        pieces = [prompter.pieces(f" {answer}") for words in classes for answer in words]
        added = nn.Linear(original.in_features, len(pieces))
        with torch.no_grad():
            added.weight.copy_(torch.stack([original.weight[ids].mean(0) for ids in pieces]))
            added.bias.copy_(torch.stack([original.bias[ids].mean() for ids in pieces]))
        # Sentence encoders and UniXcoder have no word-predicting head, so the answers are scored straight
        # from their last layer.
        if has_head:
            model.set_output_embeddings(added)
        self.model = model if has_head else model.base_model
        self.head = nn.Identity() if has_head else added
        owners = torch.tensor([number for number, words in enumerate(classes) for _ in words])
        # Added to the scores, this rules out for each class the answers of the other classes.
        is_foreign = owners != torch.arange(len(classes))[:, None]
        self.register_buffer("ownership", torch.where(is_foreign, -1e4, 0.0))

    def forward(self, ids: Tensor, mask: Tensor | None) -> Tensor:
        vectors = self.words(ids.clamp(max=self.first_soft_id - 1))
        if len(self.soft):
            soft = self.soft[(ids - self.first_soft_id).clamp(min=0)]
            vectors = torch.where((ids >= self.first_soft_id)[..., None], soft, vectors)
        scores: Tensor = self.head(
            self.model(inputs_embeds=vectors, attention_mask=mask)[0][:, self.position]
        )
        return (scores[:, None].float() + self.ownership).amax(-1)  # (batch, class, answer) to (batch, class)


class FineTuning(nn.Module):
    """A new classification head on the first token."""

    def __init__(self, encoder: Any, classes: int) -> None:
        super().__init__()
        self.encoder, self.head = encoder, nn.Linear(encoder.config.hidden_size, classes)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        scores: Tensor = self.head(self.encoder(input_ids=ids, attention_mask=mask)[0][:, 0])
        return scores


class TextCNN(nn.Module):
    def __init__(self, vocabulary: int, classes: int) -> None:
        super().__init__()
        self.words = nn.Embedding(vocabulary, _EMBEDDING)
        self.filters = nn.ModuleList(
            nn.Conv1d(_EMBEDDING, _FILTERS, size, padding=size - 1) for size in _REGIONS
        )
        self.head = nn.Sequential(nn.Dropout(), nn.Linear(_FILTERS * len(_REGIONS), classes))

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        vectors = (self.words(ids) * mask[..., None]).mT  # (batch, width, time)
        pooled = [_pool(layer(vectors).relu().mT[:, : ids.shape[1]], mask) for layer in self.filters]
        scores: Tensor = self.head(torch.cat(pooled, -1))
        return scores


class _Recurrent(nn.Module):
    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.words = nn.Embedding(vocabulary, _EMBEDDING)
        self.lstm = nn.LSTM(_EMBEDDING, _HIDDEN, batch_first=True, bidirectional=True)

    def states(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """Packed, so that the backward pass does not start in the padding."""
        packed = nn.utils.rnn.pack_padded_sequence(vectors, mask.sum(1).cpu(), True, enforce_sorted=False)
        return nn.utils.rnn.pad_packed_sequence(self.lstm(packed)[0], True)[0]


class TextRCNN(_Recurrent):
    def __init__(self, vocabulary: int, classes: int) -> None:
        super().__init__(vocabulary)
        self.mix, self.head = (
            nn.Linear(_EMBEDDING + 2 * _HIDDEN, 2 * _HIDDEN),
            nn.Linear(2 * _HIDDEN, classes),
        )

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        vectors = self.words(ids)
        in_context = self.mix(torch.cat([vectors, self.states(vectors, mask)], -1)).tanh()
        scores: Tensor = self.head(_pool(in_context, mask))
        return scores


class BiLSTMAttention(_Recurrent):
    def __init__(self, vocabulary: int, classes: int) -> None:
        super().__init__(vocabulary)
        self.attention = nn.Sequential(
            nn.Linear(2 * _HIDDEN, _ATTENTION), nn.Tanh(), nn.Linear(_ATTENTION, 1)
        )
        self.head = nn.Linear(2 * _HIDDEN, classes)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        states = self.states(self.words(ids), mask)
        weights = self.attention(states).masked_fill(mask[..., None] == 0, -torch.inf).softmax(1)
        scores: Tensor = self.head((weights * states).sum(1))
        return scores


def _pool(states: Tensor, mask: Tensor) -> Tensor:
    """1-max pooling over time: (batch, time, width) to (batch, width)."""
    return states.masked_fill(mask[..., None] == 0, -torch.inf).amax(1)
