// The system's threads, locks and condition variables, under one set of names.
#pragma once

#ifdef _WIN32
#include "base/win32.h"

typedef HANDLE thread_handle;
typedef DWORD thread_result;
typedef SRWLOCK thread_lock;
typedef CONDITION_VARIABLE thread_signal;
#define THREAD_LOCK_INIT SRWLOCK_INIT
#define THREAD_SIGNAL_INIT CONDITION_VARIABLE_INIT

#define thread_start(thread, run, data) (*(thread) = CreateThread(NULL, 0, run, data, 0, NULL))
#define thread_join(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define thread_yield SwitchToThread
#define lock_acquire AcquireSRWLockExclusive
#define lock_release ReleaseSRWLockExclusive
#define lock_destroy(lock) (void)(lock)
#define signal_wait(signal, lock) SleepConditionVariableSRW(signal, lock, INFINITE, 0)
#define signal_wake_all WakeAllConditionVariable
#define signal_destroy(signal) (void)(signal)
#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t thread_handle;
typedef void *thread_result;
typedef pthread_mutex_t thread_lock;
typedef pthread_cond_t thread_signal;
#define THREAD_LOCK_INIT PTHREAD_MUTEX_INITIALIZER
#define THREAD_SIGNAL_INIT PTHREAD_COND_INITIALIZER

#define thread_start(thread, run, data) (pthread_create(thread, NULL, run, data) == 0)
#define thread_join(thread) pthread_join(thread, NULL)
#define thread_yield sched_yield
#define lock_acquire pthread_mutex_lock
#define lock_release pthread_mutex_unlock
#define lock_destroy pthread_mutex_destroy
#define signal_wait pthread_cond_wait
#define signal_wake_all pthread_cond_broadcast
#define signal_destroy pthread_cond_destroy
#endif
