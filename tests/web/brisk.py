"""`tablekit`, with a server that waits for nobody and has patience with everything."""

import attrs

from tablekit.cli import main
from tablekit.web.rooms import services
from tests.web.servers import BRISK

limits = attrs.evolve(BRISK, host_grace=0, dawdling=0, bot_workers=1)
real = services.Services
services.Services = lambda catalogue, store, url, _, **more: real(
    catalogue, store, url, limits, **more
)
main()
