"""Times how soon a cancel or a swap takes effect: PYTHONPATH=hosts/python .env/bin/python tests/bench/swap.py SCENE"""

import random
import statistics
import sys
import time

from lucida import Renderer

ROUNDS = 8


def main() -> None:
    moments = random.Random(1)
    with Renderer() as renderer:
        renderer.load(sys.argv[1])
        renderer.settings["samples"] = 1 << 20
        renderer.commit()
        print(f"{'In ms: median and longest':28}{'Cancel':>14}{'Swap':>14}")
        for integrator in renderer.integrators:
            cancels, swaps = [], []
            for _ in range(ROUNDS):
                renderer.settings["integrator"] = integrator
                renderer.commit()
                renderer.start_render()
                # Long enough to meet every stage of a pass.
                time.sleep(moments.uniform(0.01, 0.9))

                start = time.perf_counter()
                renderer.stop()
                cancels.append(time.perf_counter() - start)
                renderer.settings["integrator"] = moments.choice(list(renderer.integrators))
                renderer.commit()
                renderer.start_render()
                while renderer.statistics["render"]["rays"] == 0:
                    time.sleep(0.0005)
                swaps.append(time.perf_counter() - start)
                assert renderer.statistics["scene"]["bvh_builds"] == 0
                renderer.stop()
            columns = (f"{1000 * statistics.median(times):7.1f}{1000 * max(times):7.1f}" for times in (cancels, swaps))
            print(f"{integrator:28}{''.join(columns)}", flush=True)


if __name__ == "__main__":
    main()
