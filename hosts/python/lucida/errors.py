"""What the library's statuses become. Each exception's text is the library's message."""

from .abi import Status


class LucidaError(Exception):
    """Any failure. The others derive from it."""


class InputError(LucidaError, ValueError):
    """A name, a value or a file is wrong. The message is meant for the user."""


class HandleError(LucidaError):
    """The renderer is closed, or the node was removed or is another renderer's."""


class StateError(LucidaError):
    """A task is still running, or nothing was committed or rendered yet."""


class CancelledError(LucidaError):
    """The task stopped because it was asked to. The film keeps the picture so far."""


class OutOfMemoryError(LucidaError, MemoryError):
    """The renderer stays usable."""


class EngineLostError(LucidaError):
    """An isolated renderer's process has ended, and its scene with it. A new renderer works."""


class SceneWarning(UserWarning):
    """Something in the scene was passed over or mended."""


ERRORS: dict[int, type[LucidaError]] = {
    Status.CANCELLED: CancelledError,
    Status.BAD_INPUT: InputError,
    Status.BAD_HANDLE: HandleError,
    Status.WRONG_STATE: StateError,
    Status.OUT_OF_MEMORY: OutOfMemoryError,
    Status.ENGINE_LOST: EngineLostError,
}
