# cmake -DROOT=folder -DFILES=a|b -DOUTPUT=file -P embed.cmake
# Writes {"path", "text"} initialisers, so that a program carries these files as they were when it was built.

string(REPLACE "|" ";" FILES "${FILES}")
file(WRITE ${OUTPUT} "")
foreach(path IN LISTS FILES)
    file(READ ${ROOT}/${path} text)
    file(APPEND ${OUTPUT} "{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
