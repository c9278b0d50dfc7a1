// Rust gets random numbers from this library. Windows 10 has it, but Wine 8 does not, so its trial is given this one.

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, (ULONG)length);
}
