"""Writing all the outputs of one subject: every one, or none."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from mazeanim.base.files import replacing
from mazeanim.export.render import Output, Progress, Render
from mazeanim.options import Options
from mazeanim.paint.layout.show import Show
from mazeanim.scene.board import Maker
from mazeanim.theme import Theme
from mazeanim.write import FRAMES, format_of


def write_outputs(
    make: Maker,
    targets: Sequence[Path],
    options: Options,
    theme: Theme,
    progress: Progress | None = None,
) -> tuple[Output, ...]:
    if options.font:
        from mazeanim.paint.fonts import check_font

        check_font(options.font)
    layouts = [options.layout or format_of(target).layout for target in targets]
    shows = {layout: Show(make, options, theme, layout) for layout in dict.fromkeys(layouts)}
    renders = [
        Render(shows[layout], target, progress) for layout, target in zip(layouts, targets, strict=True)
    ]
    written = {}
    with ExitStack() as drafts:
        # Frame sequences go into place as they end, so they wait for all else.
        for render in sorted(renders, key=lambda render: render.format is FRAMES):
            if render.format is FRAMES:
                written[render] = _write_frames(render)
                continue
            draft = drafts.enter_context(replacing(render.target))
            if options.max_bytes:
                from mazeanim.export.budget import write_within

                written[render] = write_within(render, draft, options.max_bytes)
            else:
                written[render] = render.write(draft)
    return tuple(written[render] for render in renders)


def _write_frames(render: Render) -> Output:
    from mazeanim.write.png import frame_path

    render.target.parent.mkdir(exist_ok=True)
    output = render.write(render.target)
    sizes = (frame_path(render.target, number + 1).stat().st_size for number in range(output.frames))
    left_over = frame_path(render.target, output.frames + 1)
    notes = (f"older frames from {left_over.name} on are still there",) if os.path.lexists(left_over) else ()
    return output._replace(bytes=sum(sizes), notes=output.notes + notes)
