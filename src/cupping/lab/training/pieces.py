"""Learns the vocabulary from the training split."""

from collections import Counter
from collections.abc import Sequence

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from cupping.lab.corpus.store import Example
from cupping.lab.networks.copying import Sizes
from cupping.lab.networks.paper import PaperSizes
from cupping.summaries.paper_encoding import tree_of
from cupping.summaries.vocabulary import SPECIAL_PIECES, UNKNOWN, Vocabulary
from cupping.summaries.words import plain_words, split

_TREES_SEEN = 5000
_ALPHABET = [chr(code) for code in range(33, 127) if not chr(code).isupper()]


def learn_pieces(examples: Sequence[Example], sizes: Sizes | PaperSizes) -> Vocabulary:
    """A vocabulary of word pieces.

    First come those that summaries use most where the code lacks the word, since these cannot be copied.
    """
    texts, uncopied = [], Counter[str]()
    for context, sentence in examples:
        code = [
            word.text for word in split(f"{context.name} {context.parameters} {context.body} {context.owner}")
        ]
        said = [word.text for word in split(sentence)]
        texts.append(" ".join(word for word in (*dict.fromkeys(code), *said, *said) if word.isascii()))
        uncopied.update(word for word in said if word not in code)
    tokenizer = Tokenizer(models.WordPiece(unk_token=SPECIAL_PIECES[UNKNOWN]))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    trainer = trainers.WordPieceTrainer(
        vocab_size=sizes.pieces, initial_alphabet=_ALPHABET, show_progress=False
    )
    trainer.special_tokens = list(SPECIAL_PIECES)
    tokenizer.train_from_iterator(texts, trainer)
    uses = Counter[str]()
    for word, count in uncopied.items():
        for token in tokenizer.model.tokenize(word):
            uses[token.value] += count
    ordered = sorted(
        set(tokenizer.get_vocab()) - set(SPECIAL_PIECES), key=lambda piece: (-uses[piece], piece)
    )
    numbers = {piece: number for number, piece in enumerate((*SPECIAL_PIECES, *ordered))}
    return Vocabulary(Tokenizer(models.WordPiece(numbers, unk_token=SPECIAL_PIECES[UNKNOWN])))


def learn_words(examples: Sequence[Example], sizes: Sizes | PaperSizes) -> Vocabulary:
    """Whole words: the commonest in summaries, then the kinds of syntax, then the commonest in code."""
    said = Counter(word for example in examples for word in plain_words(example.sentence))
    code = Counter(word for example in examples for word in plain_words(example.context.code))
    labels = {node.label for example in examples[:_TREES_SEEN] for node in tree_of(example.context.code)}
    ordered = dict.fromkeys(
        (
            *SPECIAL_PIECES,
            *(word for word, _ in said.most_common(sizes.written_pieces - len(SPECIAL_PIECES))),
            *"()",
            *sorted(label for label in labels if label.startswith("<")),
            *(word for word, _ in code.most_common()),
        )
    )
    numbers = dict(zip(ordered, range(sizes.pieces), strict=False))
    return Vocabulary(Tokenizer(models.WordLevel(numbers, unk_token=SPECIAL_PIECES[UNKNOWN])))
