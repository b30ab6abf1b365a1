"""The training loop."""

import json
import random
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from statistics import fmean

import torch
from accelerate import Accelerator
from torch import nn

from cupping.lab.corpus.store import Corpus, Example
from cupping.lab.networks.copying import CopyingNetwork
from cupping.lab.networks.paper import PaperNetwork, PaperSizes
from cupping.lab.networks.restoring import restore_weights
from cupping.lab.precision import has_bfloat16
from cupping.lab.training import checkpoint
from cupping.lab.training.batches import Batch, Coder, batched, endless, partly_documented
from cupping.lab.training.optimizers import optimizers
from cupping.lab.training.origin import Origin
from cupping.lab.training.pieces import learn_pieces, learn_words
from cupping.lab.training.recipe import Recipe, rate_factor
from cupping.summaries.vocabulary import PAD, Vocabulary

LOG_FILE = "training.jsonl"
_CHECKPOINT_SECONDS = 180
_VALIDATION_SECONDS = 1200
_VOCABULARY_SAMPLE = 150_000
_VALIDATION_SAMPLE = 600
_SHAPE_WEIGHT = 0.3


class Run:
    """A training run in a folder.

    It goes on from the folder's checkpoint. Without one, it starts from `origin`, or else from nothing.
    """

    def __init__(self, corpus: Corpus, recipe: Recipe, folder: Path, origin: Origin | None = None) -> None:
        self.folder, self.origin = folder, origin
        self.accelerator = Accelerator(cpu=not (torch.cuda.is_available() or torch.mps.is_available()))
        is_paper = isinstance(recipe.sizes, PaperSizes)
        # The paper's models have no use for long sentences.
        self.training = corpus.split(
            "train", is_paper, recipe.examples or (sys.maxsize if is_paper else None)
        )
        self.validation = corpus.split("validation", file_code=True)
        self.names, self.validation_names = corpus.naming("train"), corpus.naming("validation")
        if is_paper or not self.names:
            recipe = replace(recipe, naming_share=0.0)
        self.recipe = recipe = replace(recipe, sizes=origin.sizes) if origin else recipe
        self.vocabulary = self._vocabulary()
        pieces = len(self.vocabulary)
        sizes = replace(recipe.sizes, pieces=pieces, written_pieces=min(pieces, recipe.sizes.written_pieces))
        torch.manual_seed(recipe.seed)
        self.network = PaperNetwork(sizes) if isinstance(sizes, PaperSizes) else CopyingNetwork(sizes)
        if origin and isinstance(self.network, CopyingNetwork):
            restore_weights(self.network, origin.folder)
        self.network.to(self.accelerator.device)
        self.coder = Coder(self.vocabulary, sizes.input if isinstance(sizes, PaperSizes) else None)
        self._precision = torch.bfloat16 if has_bfloat16(self.accelerator.device.type) else torch.float32
        self.optimizers = optimizers(self.network, recipe, self._precision)
        identity = [corpus.projects, asdict(sizes), recipe.seed, *([origin.checksums] if origin else [])]
        self._identity = str(zlib.crc32(json.dumps(identity).encode()))
        self.clock = checkpoint.restore(folder, self.network, self.optimizers, self._identity)

    def _vocabulary(self) -> Vocabulary:
        is_new = not (self.folder / checkpoint.CHECKPOINT_FILE).exists()
        with self.accelerator.main_process_first():
            if self.accelerator.is_main_process and is_new:
                self.folder.mkdir(parents=True, exist_ok=True)
                if self.origin:
                    vocabulary = Vocabulary.load(self.origin.folder)
                else:
                    learn = learn_words if isinstance(self.recipe.sizes, PaperSizes) else learn_pieces
                    vocabulary = learn(self.training.sample(_VOCABULARY_SAMPLE), self.recipe.sizes)
                vocabulary.save(self.folder)
            return Vocabulary.load(self.folder)

    @property
    def progress(self) -> float:
        return self.recipe.progress(self.clock.step, self.clock.seconds, len(self.training))

    def train(self, report: Callable[[float, float], None]) -> None:
        """Train to the recipe's end, calling `report(progress, loss)` after each step.

        The network is left with the weights that had the lowest validation loss. The paper's models keep
        their last.
        """
        accelerator, clock = self.accelerator, self.clock
        ranks, rank = accelerator.num_processes, accelerator.process_index
        per_step = max(self.recipe.batches_per_step // ranks, 1)
        skipped = clock.step * per_step
        batches = endless(self.training, self.names, self.coder, self.recipe, rank, ranks, skipped)
        model = accelerator.prepare(self.network)
        if self.origin and not clock.step:  # Further training has to beat the model that it starts from.
            self._validate([])
        began = time.monotonic() - clock.seconds
        saved, period, losses = clock.seconds, self._period(), []
        while (progress := self.progress) < 1:
            losses.append(
                self._step(model, list(islice(batches, per_step)), rate_factor(clock.step, progress))
            )
            clock.step += 1
            # All processes must agree on the time, or one would stop before the others.
            elapsed = torch.tensor(time.monotonic() - began, device=accelerator.device)
            clock.seconds = float(accelerator.reduce(elapsed, "mean"))
            report(progress, losses[-1])
            if self._period() != period or self.progress >= 1:
                self._validate(losses)
                saved, period, losses = clock.seconds, self._period(), []
            elif clock.seconds - saved > _CHECKPOINT_SECONDS:
                self._save()
                saved = clock.seconds
        if accelerator.is_main_process:
            checkpoint.load_weights(self.folder, self.network)

    def _period(self) -> tuple[int, int]:
        """A value that changes whenever validation is due: after each pass, and at intervals within one."""
        passes = self.recipe.passes_done(self.clock.step, len(self.training))
        # A tiny corpus has a pass at every step, so at most ten passes count.
        return min(int(passes), int(10 * self.progress)), int(self.clock.seconds / _VALIDATION_SECONDS)

    def _step(self, model: nn.Module, batches: list[Batch], factor: float) -> float:
        pieces = sum(map(_pieces, batches))
        total = 0.0
        for batch in batches:
            with nullcontext() if batch is batches[-1] else self.accelerator.no_sync(model):
                with self._fast_arithmetic():
                    piece_loss, shape_loss = model(*batch.to(self.accelerator.device))
                self.accelerator.backward((piece_loss + _SHAPE_WEIGHT * shape_loss) / pieces)
            total += piece_loss.item()
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * factor
            optimizer.step()
            optimizer.zero_grad()
        return total / pieces

    def _fast_arithmetic(self) -> AbstractContextManager[object]:
        halved = self._precision != torch.float32
        return torch.autocast(self.accelerator.device.type, self._precision) if halved else nullcontext()

    def _save(self) -> None:
        if self.accelerator.is_main_process:
            checkpoint.save(self.folder, self.network, self.optimizers, self.clock, self._identity)

    def _validate(self, training_losses: list[float]) -> None:
        """Log the losses, keep the weights if they are the best so far, and write a checkpoint."""
        if not self.accelerator.is_main_process:
            return
        clock, losses = self.clock, dict(self._validation_losses())
        loss = fmean(losses.values())
        if not self.coder.paper and (clock.best_loss is None or loss < clock.best_loss):
            clock.best_step, clock.best_loss = clock.step, loss
            checkpoint.save_best(self.folder, self.network)
        self._save()
        if training_losses:
            losses = {"loss": fmean(training_losses)} | losses
        entry = {"step": clock.step, "seconds": clock.seconds} | losses
        with (self.folder / LOG_FILE).open("a", encoding="utf-8") as log:
            print(json.dumps({name: round(value, 3) for name, value in entry.items()}), file=log)

    def _validation_losses(self) -> Iterator[tuple[str, float]]:
        examples, chance = self.validation.sample(_VALIDATION_SAMPLE), random.Random(0)
        settings = {
            "warm_loss": [Example(partly_documented(context, chance), said) for context, said in examples],
            "cold_loss": [Example(context.cold(), said) for context, said in examples],
        }
        if self.recipe.naming_share and self.validation_names:
            settings["naming_loss"] = self.validation_names.sample(_VALIDATION_SAMPLE)
        for name, setting in settings.items():
            batches = batched(setting, self.coder, self.recipe.batch_size)
            with torch.no_grad(), self._fast_arithmetic():
                total = sum(
                    float(self.network.forward(*batch.to(self.accelerator.device))[0]) for batch in batches
                )
            yield name, total / sum(map(_pieces, batches))


def _pieces(batch: Batch) -> int:
    return int((batch.outputs[:, 1:] != PAD).sum())
