"""A training loop with one fault or none: planted_faults.py FAULT [both].

It prints the mean steady step, in ns. With `both` it then does so again with the fault fixed.
"""

import sys
import time

import torch

WARM_UP = 10
STEPS = 30


def main(fault: str, fixed: bool) -> None:
    def has(name: str) -> bool:
        return fault == name and not fixed

    width = 4096
    layers = (module for _ in range(6) for module in (torch.nn.Linear(width, width), torch.nn.ReLU()))
    model = torch.nn.Sequential(*layers).cuda()
    optimiser = torch.optim.SGD(model.parameters(), lr=1e-4)
    batch = torch.randn(1024, width, device="cuda")
    start = 0
    for step in range(WARM_UP + STEPS):
        if step == WARM_UP:
            torch.cuda.synchronize()
            start = time.perf_counter_ns()
        with torch.cuda.nvtx.range("load batch"):
            time.sleep(0.040 if has("loader") else 0.005 if fault == "synchronize" else 0)
        optimiser.zero_grad()
        model(batch).square().mean().backward()
        optimiser.step()
        if has("synchronize"):
            torch.cuda.synchronize()
        if has("empty-cache"):
            torch.cuda.empty_cache()
    torch.cuda.synchronize()
    print((time.perf_counter_ns() - start) // STEPS)


if __name__ == "__main__":
    for is_fixed in (False, True) if len(sys.argv) > 2 else (False,):
        main(sys.argv[1], is_fixed)
