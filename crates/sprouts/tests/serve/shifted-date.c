// Preloaded into a server, it shifts the date that the server alone sees. SHIFTED_DAYS names a link to the number of days.

#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    char days[16] = {0};
    int result = syscall(SYS_clock_gettime, clock, time);
    if (clock == CLOCK_REALTIME && readlink(getenv("SHIFTED_DAYS"), days, sizeof days - 1) > 0)
        time->tv_sec += atol(days) * 86400;
    return result;
}
