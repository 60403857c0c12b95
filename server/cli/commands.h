/* The commands of `chicane`. Each takes the arguments after its name and returns the exit code. */
#pragma once

int backup_command(int count, char **arguments);
int gaps_command(int count, char **arguments);
int replay_command(int count, char **arguments);
int restore_command(int count, char **arguments);
int serve_command(int count, char **arguments);
int scene_command(int count, char **arguments);
int status_command(int count, char **arguments);
int track_command(int count, char **arguments);
