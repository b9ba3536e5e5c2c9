"""Trains the court's network: `python -m training.court_train SCENES STEPS OUT.onnx`.

Needs PyTorch and onnx, which the product does not. Everything is seeded.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.court_scenes import UNKNOWN, paint_scene
from vision.court import _network as layout

BATCH = 12


def _layer(inputs, outputs, size=3, stride=1, dilation=1):
    padding = dilation * (size // 2)
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Discs(nn.Module):
    def __init__(self):
        super().__init__()
        self.near = nn.Sequential(_layer(3, 16, 5, 2), _layer(16, 32, 3, 2), _layer(32, 32))
        self.lean = nn.Conv2d(2, 32, 1)
        self.far = nn.Sequential(_layer(32, 48, 3, 2), _layer(48, 48), _layer(48, 48))
        self.back = nn.Sequential(nn.Conv2d(48, 32, 1), nn.Upsample(scale_factor=2))
        self.head = nn.Sequential(_layer(32, 32), _layer(32, 48, 1))
        self.out = nn.Conv2d(48, layout.FOREIGN + 1, 1)
        with torch.no_grad():
            self.out.bias[[layout.COUNTERS, layout.BALLS, layout.FOREIGN]] = -4

    def forward(self, view, lean):
        near = self.near(view)
        far = self.far(near + self.lean(lean))
        return self.out(self.head(near + self.back(far)))


def _disc_loss(maps, wanted):
    presence = wanted[:, layout.PRESENCE]
    is_there = presence == 1
    errors = functional.binary_cross_entropy_with_logits(
        maps[:, layout.PRESENCE], is_there.float(), reduction="none"
    )
    got, want = maps.permute(0, 2, 3, 1)[is_there], wanted.permute(0, 2, 3, 1)[is_there]
    offset = (got[:, layout.OFFSET] - want[:, layout.OFFSET]).abs().sum()
    miss = (got[:, layout.SHIFT] - want[:, layout.SHIFT]).abs() * layout.SHIFT_UNIT
    spread = got[:, layout.SHIFT_SPREAD]
    shift = (0.15 * miss + 0.2 * (miss.detach() / spread.exp() + spread)).sum()
    return errors[presence != UNKNOWN].sum() + 0.7 * offset + shift


def loss_of(maps, wanted):
    counters, balls = (
        _disc_loss(maps[:, at : at + 5], wanted[:, at : at + 5])
        for at in (layout.COUNTERS, layout.BALLS)
    )
    foreign = functional.binary_cross_entropy_with_logits(
        maps[:, layout.FOREIGN], wanted[:, layout.FOREIGN], reduction="sum"
    )
    return (counters + 1.5 * balls + 0.04 * foreign) / len(maps)


def _batch(rng, scenes):
    """Half of the batches are mirrored in the diagonal, which keeps the outputs' grid in place."""
    pictures, leans, labels = zip(
        *(scenes[i] for i in rng.integers(len(scenes), size=BATCH)), strict=True
    )
    views = np.array([layout.prepared(picture) for picture in pictures])
    views *= rng.uniform(0.75, 1.3, (BATCH, 1, 1, 1))
    leans, labels = np.float32(leans), np.float32(labels)
    if rng.random() < 0.5:
        views, leans, labels = views.swapaxes(2, 3), leans[:, ::-1], labels.swapaxes(2, 3)
        labels[:, [1, 2, 6, 7]] = labels[:, [2, 1, 7, 6]]
    views, leans, labels = (torch.from_numpy(array.copy()) for array in (views, leans, labels))
    return views.contiguous(memory_format=torch.channels_last), leans[..., None, None], labels


def train(scenes, steps):
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    network = Discs().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, steps, pct_start=0.08)
    recent = []
    for step in range(steps):
        views, leans, labels = _batch(rng, scenes)
        loss = loss_of(network(views, leans), labels)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 30)
        optimiser.step()
        schedule.step()
        recent.append(loss.item())
        if step % 250 == 249:
            print(f"step {step + 1}: loss {np.mean(recent[-250:]):.2f}", flush=True)
    return network.eval()


def export(network, out):
    inputs = torch.zeros(1, 3, 360, 528), torch.zeros(1, 2, 90, 132)
    network = network.to(memory_format=torch.contiguous_format)
    torch.onnx.export(network, inputs, out, input_names=["view", "lean"], dynamo=False)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=int)
    parser.add_argument("steps", type=int)
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    scenes = []
    for seed in range(options.scenes):
        picture, lean, labels = paint_scene(seed)
        scenes.append((picture, lean, labels.astype(np.float16)))
    export(train(scenes, options.steps), options.out)


if __name__ == "__main__":
    main()
