"""The rules: no files, no clock, no terminal, no global random. Private, like every module."""
