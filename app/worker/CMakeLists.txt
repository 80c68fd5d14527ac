warpglass_library(channel link.cpp parent_channel.cpp LINKS recording)
warpglass_library(worker client.cpp command.cpp serve.cpp sweep.cpp LINKS channel catalogue USES table)
