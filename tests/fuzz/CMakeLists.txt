# fuzz_NAME.c is a libFuzzer target, and NAME.seeds lists the files of ours that seed it.
foewit_programs("" fuzz_*.c shell -fsanitize=fuzzer)
