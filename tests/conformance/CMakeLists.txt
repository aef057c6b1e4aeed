# Every check_* file is a program that takes the data folder and fails on any wrong answer.
foewit_programs("" check_* bench-support)
