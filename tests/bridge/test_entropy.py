import random

import pytest

from firmware_bridge.entropy import new_secret

HEALTHY = random.Random(1).randbytes(1024)
BIASED = bytes(0 if index % 4 == 0 else byte for index, byte in enumerate(HEALTHY))


def test_a_healthy_generator_is_mixed_with_the_systems(tmp_path):
    (device := tmp_path / "hwrng").write_bytes(HEALTHY)
    one, other = new_secret(device), new_secret(device)
    assert (one.source, one.fault, len(one.value)) == ("hwrng+urandom", None, 32)
    assert one.value != other.value


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "No such file"),
        (bytes(1024), "repetition"),
        (BIASED, "proportion"),
        (b"ab", "too few"),
    ],
    ids=["missing", "stuck", "biased", "dry"],
)
def test_the_source_really_used_is_recorded(tmp_path, content, why):
    if content is not None:
        (tmp_path / "hwrng").write_bytes(content)
    secret = new_secret(tmp_path / "hwrng")
    assert (secret.source, len(secret.value)) == ("urandom", 32)
    assert why in secret.fault
