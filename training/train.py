"""Train one network: `python -m training.train finder|reader SCENES STEPS OUT.onnx`.

Needs PyTorch and onnx, which the product does not.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training import render, samples
from training.paint import Array, Rng
from training.scenes import EITHER, Scene
from vision.stones import _networks as networks
from vision.stones._classes import COVERED

BATCH = 12
_LEAST_HARDNESS = 0.03


def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, gap: int = 1) -> nn.Module:
    padding = (size - 1) // 2 * gap
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, gap, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """Fine features say where a point is; coarse ones, whether it belongs to a grid."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, stride=2), layer(16, 24, stride=2), layer(24, 24))
        self.coarse = nn.Sequential(
            layer(24, 32, stride=2), layer(32, 32), layer(32, 32, gap=2), layer(32, 24, size=1)
        )
        self.head = nn.Sequential(layer(24, 16), nn.Conv2d(16, 1, 3, padding=1))

    def forward(self, image: Tensor) -> Tensor:
        fine = self.fine(image)
        return self.head(fine + functional.interpolate(self.coarse(fine), scale_factor=2))


class Reader(nn.Module):
    """Halves the picture four times, down to one answer a point, centred on the point."""

    def __init__(self) -> None:
        super().__init__()
        self.point = nn.Sequential(
            layer(3, 16, size=4, stride=2),
            layer(16, 24, size=4, stride=2),
            layer(24, 32),
            layer(32, 48, size=2, stride=2),
            layer(48, 48),
            layer(48, 64, size=2, stride=2),
        )
        self.neighbours = nn.Sequential(layer(64, 64), layer(64, 64))
        self.head = nn.Sequential(layer(64, 64, size=1), nn.Conv2d(64, networks.ANSWERS, 1))

    def forward(self, image: Tensor) -> Tensor:
        point = self.point(image)
        return self.head(point + self.neighbours(point))


def finder_loss(answers: Tensor, heat: Tensor, weight: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(answers[:, 0], heat, weight * (1 + heat))
    return losses[None]


def reader_loss(
    answers: Tensor, labels: Tensor, offsets: Tensor, clear: Tensor, where: Tensor, remain: Tensor
) -> Tensor:
    classes = functional.cross_entropy(answers[:, networks.CLASSES], labels, ignore_index=EITHER)
    misses = functional.smooth_l1_loss(
        answers[:, networks.OFFSET], offsets, reduction="none", beta=0.03
    )
    place = functional.binary_cross_entropy_with_logits(
        answers[:, networks.ON_BOARD :], where, remain[:, None]
    )
    return torch.stack([classes, 3 * (misses * clear[:, None]).mean(), 1.5 * place])


Sampler = Callable[[Rng, Scene], tuple[Array, ...]]
RECIPES: dict[str, tuple[type[nn.Module], Sampler, Callable[..., Tensor]]] = {
    "finder": (Finder, samples.finder_sample, finder_loss),
    "reader": (Reader, samples.reader_sample, reader_loss),
}


class Hardness:
    """Picks more often the scenes in which the reader has lately misread a point in plain view."""

    def __init__(self, scenes: int) -> None:
        self._worst = np.ones(scenes)

    def pick(self, rng: Rng) -> Array:
        weights = self._worst + _LEAST_HARDNESS
        return rng.choice(len(weights), BATCH, p=weights / weights.sum())

    def note(self, picked: Array, answers: Tensor, labels: Tensor) -> None:
        chances = answers.detach()[:, networks.CLASSES].softmax(1)
        misses = 1 - chances.gather(1, labels.clamp(min=0)[:, None])[:, 0]
        worst = (misses * ((labels != EITHER) & (labels != COVERED))).amax((1, 2))
        self._worst[picked] += 0.6 * (worst.numpy() - self._worst[picked])


def train(
    name: str, model: nn.Module, scenes: list[Scene], steps: int, rate: float, is_hard: bool
) -> None:
    _, sample, loss_of = RECIPES[name]
    rng, hardness = np.random.default_rng(steps), Hardness(len(scenes))
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.06)
    recent = []
    for step in range(1, steps + 1):
        picked = hardness.pick(rng) if is_hard else rng.integers(len(scenes), size=BATCH)
        batch = [sample(rng, scenes[index]) for index in picked]
        images, *truth = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        answers = model(images.contiguous(memory_format=torch.channels_last))
        losses = loss_of(answers, *truth)
        if is_hard:
            hardness.note(picked, answers, truth[0])
        optimiser.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimiser.step()
        schedule.step()
        recent.append(losses.detach().numpy())
        if step % 250 == 0:
            print(step, np.mean(recent[-250:], axis=0).round(4), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("scenes", type=Path, help="a folder that training.render filled")
    parser.add_argument("steps", type=int)
    parser.add_argument("out", type=Path, help="a checkpoint is written beside it, as .pt")
    parser.add_argument("--start", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--rate", type=float, default=0.005)
    parser.add_argument("--hard", action="store_true", help="the reader: dwell on what it misreads")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    model = RECIPES[args.network][0]().to(memory_format=torch.channels_last)
    if args.start:
        model.load_state_dict(torch.load(args.start))
    train(args.network, model, render.load(args.scenes), args.steps, args.rate, args.hard)
    torch.save(model.state_dict(), args.out.with_suffix(".pt"))
    torch.onnx.export(
        model.eval(),
        (torch.zeros(1, 3, 64, 64),),
        args.out,
        input_names=["image"],
        dynamic_axes={"image": {2: "height", 3: "width"}},
        dynamo=False,
    )


if __name__ == "__main__":
    main()
