warpglass_library(channel link.cpp parent_channel.cpp LINKS recording)
warpglass_library(worker
    client.cpp command.cpp profile.cpp relay.cpp serve.cpp served_profile.cpp sweep.cpp trace_socket.cpp user_program.cpp
    LINKS channel catalogue USES table)
