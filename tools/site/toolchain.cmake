# Makes the module what Pyodide loads: a side module, with WebAssembly's own exceptions.
set(CMAKE_SYSTEM_NAME Emscripten)
set(CMAKE_CXX_COMPILER em++)

# size_t has 32 bits here, so any count that is cut to fit it is a warning.
set(CMAKE_CXX_FLAGS_INIT "-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -Wshorten-64-to-32")
# conda-forge's binaryen is too old to optimise what this compiler writes, which -O2 would ask of it.
set(CMAKE_MODULE_LINKER_FLAGS_RELEASE_INIT "-O1 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit__core")
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
