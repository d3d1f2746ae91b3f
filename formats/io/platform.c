#if defined(__linux__) && !defined(CHICANE_PORTABLE)
#undef _GNU_SOURCE
#define _GNU_SOURCE
#define USES_LINUX
#endif

#include "formats/io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef USES_LINUX

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>

size_t platform_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

char *platform_program_path(void)
{
    return realpath("/proc/self/exe", NULL);
}

void platform_prefer_large_pages(void *memory, size_t size_bytes)
{
    madvise(memory, size_bytes, MADV_HUGEPAGE);
}

int platform_open_nameless(const char *folder, unsigned mode, char path[NAMELESS_PATH_BYTES])
{
    const int descriptor = access("/proc/self/fd", X_OK) == 0
                               ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode)
                               : -1;
    snprintf(path, NAMELESS_PATH_BYTES, "/proc/self/fd/%d", descriptor);
    return descriptor;
}

/* NFS has links and not RENAME_NOREPLACE; FAT has that and no links. */
bool platform_rename_if_free(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno != EEXIST && link(from, to) == 0);
}

/* Unlike POSIX's locks, these also hold between the threads of one program. */
bool platform_lock(int descriptor, bool waits)
{
    return flock(descriptor, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
}

bool platform_is_locked(int descriptor)
{
    return flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

void platform_find_own_address(char *text, size_t capacity)
{
    struct ifaddrs *all = NULL;
    const struct ifaddrs *each = getifaddrs(&all) == 0 ? all : NULL;
    while (each != NULL && (each->ifa_addr == NULL || each->ifa_addr->sa_family != AF_INET ||
                            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING))
        each = each->ifa_next;
    if (each != NULL)
        getnameinfo(each->ifa_addr, sizeof(struct sockaddr_in), text, (socklen_t)capacity, NULL, 0,
                    NI_NUMERICHOST);
    freeifaddrs(all);
}

#else

size_t platform_core_count(void)
{
#ifdef _SC_NPROCESSORS_ONLN
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
#else
    return 1;
#endif
}

char *platform_program_path(void)
{
    return NULL;
}

void platform_prefer_large_pages(void *memory, size_t size_bytes)
{
    (void)memory;
    (void)size_bytes;
}

int platform_open_nameless(const char *folder, unsigned mode, char path[NAMELESS_PATH_BYTES])
{
    (void)folder;
    (void)mode;
    path[0] = '\0';
    return -1;
}

/* A file system without links, such as FAT, gets two steps. */
bool platform_rename_if_free(const char *from, const char *to)
{
    return link(from, to) == 0 ||
           (errno != EEXIST && access(to, F_OK) != 0 && rename(from, to) == 0);
}

bool platform_lock(int descriptor, bool waits)
{
    return fcntl(descriptor, waits ? F_SETLKW : F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
}

bool platform_is_locked(int descriptor)
{
    struct flock lock = {.l_type = F_RDLCK};
    return fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void platform_find_own_address(char *text, size_t capacity)
{
    char name[256] = "";
    struct addrinfo *found = NULL;
    if (gethostname(name, sizeof name - 1) != 0 ||
        getaddrinfo(name, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found) != 0)
        return;
    getnameinfo(found->ai_addr, found->ai_addrlen, text, (socklen_t)capacity, NULL, 0,
                NI_NUMERICHOST);
    freeaddrinfo(found);
}

#endif
