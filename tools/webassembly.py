"""Compiles the search's kernels to a library for Pyodide. Run it with `make webassembly`.

Numba turns the Python source into LLVM's language, as it does on the desktop, and LLVM takes that
on to WebAssembly.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from ft_widget.search.kernels import entry
from ft_widget.search.runtimes.webassembly import ENTRY, MODULE

# Nothing may be fitted to the processor that builds it. Numba reads these as it is imported.
PORTABLE = {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_LOOP_VECTORIZE": "0",
    "NUMBA_SLP_VECTORIZE": "0",
}
TARGET = "wasm32-unknown-emscripten"
FEATURES = "+bulk-memory,+mutable-globals,+sign-ext"  # every browser that runs Pyodide has them
# A field's address never wraps around. Told so, LLVM folds the field's offset into the load.
FIELD = re.compile(r"getelementptr (?=i8, ptr %[\w.]+, i64 \d)")
# Numba's own wrapper reports exceptions to CPython. The kernels raise none.
WRAPPER = """
define i64 @{entry}(ptr %m, i64 %job, i64 %a, i64 %b, i64 %c) {{
  %result = alloca i64
  %error = alloca ptr
  call i32 @{inner}(ptr %result, ptr %error, ptr %m, i64 %job, i64 %a, i64 %b, i64 %c)
  %number = load i64, ptr %result
  ret i64 %number
}}
"""


def intermediate_code() -> str:
    os.environ.update(PORTABLE)
    import numba

    from ft_widget.search.runtimes.numba_compiler import OPTIONS

    compiler = numba.cfunc("int64(CPointer(int64), int64, int64, int64, int64)", **OPTIONS)
    run = compiler(lambda m, job, a, b, c: entry.run(m, job, a, b, c))
    inner = run.native_name.removeprefix("cfunc.")
    return str(run.inspect_llvm()) + WRAPPER.format(entry=ENTRY, inner=inner)


def object_code(text: str) -> bytes:
    from llvmlite import binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TARGET).create_target_machine(
        cpu="mvp", features=FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    module = llvm.parse_assembly(FIELD.sub("getelementptr nuw ", text))
    module.triple, module.data_layout = TARGET, str(machine.target_data)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"  # so that all which the entry does not reach is dropped
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        compiled, linked = Path(folder, "search.o"), Path(folder, MODULE.name)
        compiled.write_bytes(object_code(intermediate_code()))
        options = ["--shared", "--experimental-pic", "--strip-all", f"--export={ENTRY}"]
        subprocess.run(["wasm-ld", *options, compiled, "-o", linked], check=True)
        MODULE.write_bytes(linked.read_bytes())
    print(f"Wrote {MODULE.name}, of {MODULE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
