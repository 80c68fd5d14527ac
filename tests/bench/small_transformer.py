"""Trains a small transformer whose launches are its limit, and prints its step time and the most memory that it held.

    small_transformer.py STEPS
"""

import json
import statistics
import sys
import time

import torch


def main() -> None:
    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(256, 4, 1024, batch_first=True, device="cuda")
    model = torch.nn.TransformerEncoder(layer, 12)
    optimiser = torch.optim.AdamW(model.parameters())
    batch = torch.randn(8, 64, 256, device="cuda")
    times: list[float] = []
    for _ in range(int(sys.argv[1])):
        start = time.perf_counter()
        optimiser.zero_grad()
        loss = model(batch).sin().mean()
        loss.backward()
        optimiser.step()
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    print(json.dumps({"step_ms": 1e3 * statistics.median(times[len(times) // 3:]), "loss": loss.item(),
                      "reserved_bytes": torch.cuda.max_memory_reserved(),
                      "segment_sizes": sorted({segment["total_size"] for segment in torch.cuda.memory_snapshot()})}))


if __name__ == "__main__":
    main()
