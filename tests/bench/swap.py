"""Times how soon a cancel or a swap of the integrator takes effect, through the isolated library."""

import random
import statistics
import time
from pathlib import Path

from cases import RING, staged
from inputs import Inputs

from lucida import Renderer

ROUNDS = 5


def start(renderer: Renderer, integrator: str) -> None:
    renderer.settings["integrator"] = integrator
    renderer.commit()
    renderer.start_render()


def report(folder: Path) -> None:
    moments = random.Random(1)
    with Renderer() as renderer:
        renderer.load(Inputs(folder, "large").scene(staged(RING)))
        renderer.settings["samples"] = 1 << 20
        renderer.commit()
        print(f"{'In ms: median and longest':28}{'Cancel':>14}{'Swap':>14}")
        for integrator in renderer.integrators:
            cancels, swaps = [], []
            for _ in range(ROUNDS):
                start(renderer, integrator)
                # Long enough to meet every stage of a pass.
                time.sleep(moments.uniform(0.01, 0.5))

                asked = time.perf_counter()
                renderer.stop()
                cancels.append(time.perf_counter() - asked)
                start(renderer, moments.choice(renderer.integrators))
                while renderer.statistics["render"]["rays"] == 0:
                    time.sleep(0.0005)
                swaps.append(time.perf_counter() - asked)
                assert renderer.statistics["scene"]["bvh_builds"] == 0
                renderer.stop()
            columns = (f"{1000 * statistics.median(times):7.1f}{1000 * max(times):7.1f}" for times in (cancels, swaps))
            print(f"{integrator:28}{''.join(columns)}", flush=True)
